/* The handler never sees half of a move. */
int queued = 1;
int sent;

THREAD(driver) {
	local_irq_disable();
	queued--;
	sent++;
	local_irq_enable();
}

/* Runs once or never, between any two of the driver's steps. */
IRQ(timer, driver) {
	assert(queued + sent == 1);
}
