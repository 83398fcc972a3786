/* Two threads, three increments each */
int counter;

THREADS(worker, 2) {
	for (int i = 0; i < 3; i++)
		counter++;
}

FINALLY {
	assert(counter > 2);
}
