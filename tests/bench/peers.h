#pragma once

// The peers' loops, written the way their own documentation shows, with everything inlined.
// Each runs until peers_stop(1), and returns its number of operations.

#ifdef __cplusplus
extern "C" {
#endif

void peers_stop(int stop);
unsigned long peer_ticket_loop(void);
unsigned long peer_mcs_loop(void);
unsigned long peer_qsbr_loop(void);

#ifdef __cplusplus
}
#endif
