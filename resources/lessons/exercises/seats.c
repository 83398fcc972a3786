/* A box office */
atomic_t seats;

// Edit from here
static bool take_seat(void)
{
	if (atomic_read(&seats) <= 0)
		return false;
	atomic_dec(&seats);
	return true;
}
// Edit up to here

#define SEATS 1
#define BUYERS 2

atomic_t tickets;

SETUP {
	atomic_set(&seats, SEATS);
}

THREADS(buyer, BUYERS) {
	if (take_seat())
		atomic_inc(&tickets);
}

FINALLY {
	int sold = atomic_read(&tickets);

	assert(sold == (SEATS < BUYERS ? SEATS : BUYERS));
	assert(atomic_read(&seats) == SEATS - sold);
}
