/* Two locks, two CPUs and an interrupt */
DEFINE_SPINLOCK(queue_lock);
DEFINE_SPINLOCK(stats_lock);

THREAD(reporter) {
	spin_lock(&stats_lock);
	spin_unlock(&stats_lock);
}

THREAD(sender) {
	spin_lock_irq(&queue_lock);
	spin_lock(&stats_lock);
	spin_unlock(&stats_lock);
	spin_unlock_irq(&queue_lock);
}

IRQ(receive, reporter) {
	spin_lock(&queue_lock);
	spin_unlock(&queue_lock);
}
