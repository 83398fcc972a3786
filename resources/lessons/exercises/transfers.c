/* Three accounts */
spinlock_t lock[3];
int balance[3];

// Edit from here
static void transfer(int from, int to, int sum)
{
	spin_lock(&lock[from]);
	spin_lock(&lock[to]);
	balance[from] -= sum;
	balance[to] += sum;
	spin_unlock(&lock[to]);
	spin_unlock(&lock[from]);
}
// Edit up to here

#define AMOUNT 10

THREADS(clerk, 3) {
	int me = smp_processor_id();

	transfer(me, (me + 1) % 3, AMOUNT << me);
}

THREAD(auditor) {
	for (int i = 0; i < 3; i++)
		spin_lock(&lock[i]);
	assert(balance[0] + balance[1] + balance[2] == 0);
	for (int i = 0; i < 3; i++)
		spin_unlock(&lock[i]);
}

FINALLY {
	assert(balance[0] == 3 * AMOUNT);
	assert(balance[1] == -AMOUNT);
}
