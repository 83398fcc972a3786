/* A lock made of two flags */
bool wants[2];
int inside;

THREADS(worker, 2) {
	int me = smp_processor_id();

	WRITE_ONCE(wants[me], true);
	while (READ_ONCE(wants[1 - me]))
		cpu_relax();
	assert(inside++ == 0);
	inside--;
	WRITE_ONCE(wants[me], false);
}
