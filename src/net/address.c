#include "net/address.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static const char HOST_LETTERS[] = DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-_";

/* Steps over `start` if the text begins with it. */
static bool skip(const char **text, const char *start) {
    const bool is_there = strncmp(*text, start, strlen(start)) == 0;
    *text += is_there ? strlen(start) : 0;
    return is_there;
}

/* -1 if there is no number. */
static long read_port(const char **text) {
    const size_t digits = strspn(*text, DIGITS);
    const long port = digits > 0 ? strtol(*text, NULL, 10) : -1;
    *text += digits;
    return port;
}

bool qn_address_read(const char *text, bool is_to_listen, qn_address *out, qn_error *error) {
    *out = (qn_address){0};
    if (strlen(text) >= QN_ADDRESS_SIZE) {
        return qn_fail(error, NULL, 0, "An address has %d letters at most.", QN_ADDRESS_SIZE - 1);
    }
    const char *rest = text;
    long port = -1;
    if (skip(&rest, "ws://")) {
        port = 80;
    } else if (skip(&rest, "wss://")) {
        port = 443;
    }
    const bool is_url = rest != text;
    if (is_to_listen && text[strspn(text, DIGITS)] == '\0') {
        port = read_port(&rest);
    } else {
        const size_t length = strspn(rest, HOST_LETTERS);
        memcpy(out->host, rest, length);
        rest += length;
        port = skip(&rest, ":") ? read_port(&rest) : port;
        port = length > 0 ? port : -1;
    }
    if (port < 0 || (*rest != '\0' && !(is_url && *rest == '/'))) {
        return qn_fail(error, NULL, 0,
                       "\"%s\" is not an address. Write a name or an IPv4 address and a port, "
                       "such as example.org:7000.",
                       text);
    }
    if (port > UINT16_MAX || (port == 0 && !is_to_listen)) {
        return qn_fail(error, NULL, 0, "The port in \"%s\" is not from 1 to 65535.", text);
    }
    out->port = (uint16_t)port;
    return true;
}
