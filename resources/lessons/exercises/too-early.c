/* Replacing a route */
struct route { int hops; } *route;

SETUP {
	route = kzalloc(sizeof(*route), GFP_KERNEL);
}

THREAD(reader) {
	rcu_read_lock();
	struct route *r = rcu_dereference(route);
	assert(r->hops == 0);
	rcu_read_unlock();
}

THREAD(updater) {
	struct route *old = route;
	struct route *fresh =
		kzalloc(sizeof(*fresh), GFP_KERNEL);

	synchronize_rcu();
	rcu_assign_pointer(route, fresh);
	kfree(old);
}
