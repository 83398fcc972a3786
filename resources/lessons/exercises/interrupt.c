/* A network card's statistics */
int bytes;

// Edit from here
DEFINE_SPINLOCK(stats_lock);

static void account(int size)
{
	spin_lock(&stats_lock);
	bytes += size;
	spin_unlock(&stats_lock);
}
// Edit up to here

#define SIZE 1500

bool resetting;
int received, between, late;

THREAD(driver) {
	account(SIZE);

	between = 1;
	local_irq_disable();
	between = 0;
	resetting = true;
	account(1);
	resetting = false;
	local_irq_enable();
}

THREAD(sender) {
	account(SIZE);
}

IRQ(receive, driver) {
	assert(!resetting);
	received = 40;
	late = between;
	account(40);
}

FINALLY {
	assert(bytes == 2 * SIZE + 1 + received);
}
