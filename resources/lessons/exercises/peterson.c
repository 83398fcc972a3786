/* A lock for two, from loads and stores */

// Edit from here
bool wants[2];
int turn;

static void lock(int me)
{
	int other = 1 - me;

	WRITE_ONCE(wants[me], true);
	WRITE_ONCE(turn, other);
	while (READ_ONCE(wants[other]) &&
	       READ_ONCE(turn) == other)
		cpu_relax();
}

static void unlock(int me)
{
	smp_store_release(&wants[me], false);
}
// Edit up to here

atomic_t inside;
int first;

THREADS(worker, 2) {
	int me = smp_processor_id();

	lock(me);
	assert(atomic_inc_return(&inside) == 1);
	cmpxchg(&first, 0, me + 1);
	atomic_dec(&inside);
	unlock(me);
}
