/* A clock with one writer */
unsigned seq;
int hour, minute;

// Edit from here
static int now(void)
{
	int h = READ_ONCE(hour);
	int m = READ_ONCE(minute);

	return h * 100 + m;
}
// Edit up to here

#define HOUR 9

int time;

SETUP {
	hour = HOUR;
	minute = 59;
}

THREAD(tick) {
	WRITE_ONCE(seq, 1);
	smp_wmb();
	WRITE_ONCE(hour, HOUR + 1);
	WRITE_ONCE(minute, 0);
	smp_store_release(&seq, 2);
}

THREAD(reader) {
	time = now();
	assert(time == HOUR * 100 + 59 ||
	       time == HOUR * 100 + 100);
}
