static struct cred *get_locked(struct cred *c)
{
	spin_lock(&cache_lock);
	bool hashed = test_bit(HASHED, &c->flags);
	if (hashed)
		atomic_inc(&c->count);
	spin_unlock(&cache_lock);
	return hashed ? c : NULL;
}
