/* A sleeper and its waker */
bool work, asleep;
DECLARE_COMPLETION(wake);

THREAD(sleeper) {
	WRITE_ONCE(asleep, true);
	if (!READ_ONCE(work))
		wait_for_completion(&wake);
}

THREAD(waker) {
	WRITE_ONCE(work, true);
	if (READ_ONCE(asleep))
		complete(&wake);
}
