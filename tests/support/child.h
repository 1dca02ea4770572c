/* Other programs, started by a test and left running beside it. */
#ifndef QUOIN_TESTS_CHILD_H
#define QUOIN_TESTS_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

/* Starts a shell command, which is killed if the test dies first. */
pid_t child_start(const char *command);
bool child_is_running(pid_t child);
/* Waits for the child and returns its exit status, or -1 if a signal ended it. */
int child_wait(pid_t child);

#endif
