/* Say here what should always be true. */
int shared;

THREAD(first) {
	WRITE_ONCE(shared, 1);
}

THREAD(second) {
	int seen = READ_ONCE(shared);
	assert(seen == 0 || seen == 1);
}

FINALLY {
	assert(shared == 1);
}
