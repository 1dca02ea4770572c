/* Keeps a library's chatter out of the program's output. */
#include "core/os.h"

#include "platform/disk.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void qn_os_run_without_stdout(void (*run)(void)) {
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    int nowhere = open(qn_disk_null_device, O_WRONLY);
    bool diverted = saved >= 0 && nowhere >= 0 && dup2(nowhere, STDOUT_FILENO) >= 0;
    run();
    fflush(stdout);
    if (diverted) {
        dup2(saved, STDOUT_FILENO);
    }
    close(saved);
    close(nowhere);
}
