/* Three diners and three forks */
spinlock_t fork[3];

THREADS(diner, 3) {
	int left = smp_processor_id();
	int right = (left + 1) % 3;

	spin_lock(&fork[left]);
	spin_lock(&fork[right]);
	spin_unlock(&fork[right]);
	spin_unlock(&fork[left]);
}
