/* No reader holds the old route when it is freed. */
#define READERS 2

struct route { int port; };
struct route *route;

SETUP {
	route = kzalloc(sizeof(*route), GFP_KERNEL);
	route->port = 1;
}

THREADS(reader, READERS) {
	rcu_read_lock();
	struct route *r = rcu_dereference(route);
	assert(r->port != 0);
	rcu_read_unlock();
}

THREAD(updater) {
	struct route *old = route;
	struct route *fresh = kzalloc(sizeof(*fresh), GFP_KERNEL);

	fresh->port = 2;
	rcu_assign_pointer(route, fresh);
	synchronize_rcu(); /* take this out to see why it is here */
	kfree(old);
}
