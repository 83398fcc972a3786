/* A limit on a per-CPU counter */
enum { LIMIT = 3, BATCH = 2 };

atomic_t count;
atomic_t pages; /* the truth */

THREADS(worker, 2) {
	int delta = 0;

	for (int i = 0; i < 4; i++) {
		if (atomic_read(&count) >= LIMIT)
			break;
		assert(atomic_inc_return(&pages) < 6);
		if (++delta == BATCH) {
			atomic_add(delta, &count);
			delta = 0;
		}
	}
}
