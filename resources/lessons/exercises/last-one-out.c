/* Dropping a reference */
struct buffer { atomic_t users; } *shared;

SETUP {
	shared = kzalloc(sizeof(*shared), GFP_KERNEL);
	atomic_set(&shared->users, 2);
}

THREADS(user, 2) {
	struct buffer *b = shared;

	atomic_dec(&b->users);
	if (atomic_read(&b->users) == 0)
		kfree(b);
}
