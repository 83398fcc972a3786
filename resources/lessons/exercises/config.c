/* A configuration that can be replaced */
struct config { int version; } *config;

// Edit from here
static struct config *begin_use(void)
{
	return READ_ONCE(config);
}

static void end_use(void)
{
}

static struct config *replace(struct config *fresh)
{
	struct config *old = config;

	WRITE_ONCE(config, fresh);
	return old;
}
// Edit up to here

#define FIRST 1
int seen;

static struct config *make(int version)
{
	struct config *c = kzalloc(sizeof(*c), GFP_KERNEL);

	c->version = version;
	return c;
}

SETUP {
	config = make(FIRST);
}

THREADS(reader, 2) {
	struct config *c = begin_use();

	WRITE_ONCE(seen, c->version);
	assert(c->version >= FIRST && c->version <= FIRST + 1);
	end_use();
}

THREAD(updater) {
	struct config *old = replace(make(FIRST + 1));

	assert(old->version == FIRST);
	kfree(old);
}

FINALLY {
	assert(config->version == FIRST + 1);
}
