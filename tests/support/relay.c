#include "support/relay.h"

#include "support/support.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

running_relay relay_start(const char *options) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const qn_path command = qn_path_format("exec '%s' relay 127.0.0.1:0 %s >/dev/fd/%d",
                                           build_path("quoin").text, options, ends[1]);
    const pid_t child = child_start(command.text);
    close(ends[1]);
    char line[128] = "";
    assert_true(read(ends[0], line, sizeof line - 1) > 0);
    close(ends[0]);
    assert_contains(line, "Relaying on 127.0.0.1:");
    return (running_relay){child, (uint16_t)strtol(strchr(line, ':') + 1, NULL, 10)};
}

int relay_stop(running_relay relay, int signal_number) {
    kill(relay.child, signal_number);
    return child_wait(relay.child);
}
