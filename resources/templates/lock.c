/* No update is lost. Take the lock out to see one go. */
#define WORKERS 2

DEFINE_SPINLOCK(total_lock);
int total;

THREADS(worker, WORKERS) {
	spin_lock(&total_lock);
	total++;
	spin_unlock(&total_lock);
}

FINALLY {
	assert(total == WORKERS);
}
