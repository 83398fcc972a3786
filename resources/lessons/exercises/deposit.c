/* An account */

// Edit from here
int balance;

static void deposit(int amount)
{
	balance += amount;
}

static int statement(void)
{
	return balance;
}
// Edit up to here

#define SALARY 100
#define REFUND 20

THREAD(employer) {
	deposit(SALARY);
}

THREAD(shop) {
	deposit(REFUND);
}

FINALLY {
	assert(statement() == SALARY + REFUND);
}
