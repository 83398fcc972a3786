/* A stack with no lock */
struct node { struct node *next; bool taken; };
struct node b, a = { &b }, *top = &a;

static struct node *pop(void)
{
	struct node *n;

	do {
		n = READ_ONCE(top);
		if (!n)
			return NULL;
	} while (cmpxchg(&top, n, n->next) != n);
	assert(!xchg(&n->taken, true));
	return n;
}

static void push(struct node *n)
{
	n->taken = false;
	do {
		n->next = READ_ONCE(top);
	} while (cmpxchg(&top, n->next, n) != n->next);
}

THREAD(slow) {
	pop();
	pop();
}

THREAD(quick) {
	struct node *first = pop();

	pop();
	if (first)
		push(first);
}
