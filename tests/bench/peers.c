#define _LGPL_SOURCE // NOLINT(bugprone-reserved-identifier): how liburcu is asked to inline its read side

#include "peers.h"

#include <ck_spinlock.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <urcu/urcu-qsbr.h>

static struct {
    _Alignas(128) atomic_int stop;
} control;

// As in the lab, each lock shares its cache line with the word that it protects.
static struct {
    _Alignas(128) ck_spinlock_ticket_t lock;
    unsigned long holds;
} ticket = {CK_SPINLOCK_TICKET_INITIALIZER, 0};

static struct {
    _Alignas(128) ck_spinlock_mcs_t lock;
    unsigned long holds;
} mcs = {CK_SPINLOCK_MCS_INITIALIZER, 0};

static long version = 1;
static long* current = &version;

static int running(void) {
    return !atomic_load_explicit(&control.stop, memory_order_relaxed);
}

void peers_stop(int stop) {
    atomic_store(&control.stop, stop);
}

unsigned long peer_ticket_loop(void) {
    unsigned long operations = 0;
    for (; running(); ++operations) {
        ck_spinlock_ticket_lock(&ticket.lock);
        ++ticket.holds;
        ck_spinlock_ticket_unlock(&ticket.lock);
    }
    return operations;
}

unsigned long peer_mcs_loop(void) {
    _Alignas(128) ck_spinlock_mcs_context_t node;
    unsigned long operations = 0;
    for (; running(); ++operations) {
        ck_spinlock_mcs_lock(&mcs.lock, &node);
        ++mcs.holds;
        ck_spinlock_mcs_unlock(&mcs.lock, &node);
    }
    return operations;
}

unsigned long peer_qsbr_loop(void) {
    unsigned long operations = 0;
    urcu_qsbr_register_thread();
    for (; running(); ++operations) {
        urcu_qsbr_read_lock();
        if (*rcu_dereference(current) < 0) abort();
        urcu_qsbr_read_unlock();
        urcu_qsbr_quiescent_state();
    }
    urcu_qsbr_unregister_thread();
    return operations;
}
