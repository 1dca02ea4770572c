#include "net/parting.h"

static const char *const SENTENCES[QN_PARTING_COUNT] = {
    [QN_PARTING_HOST_LOST] = "The connection to the host was lost.",
    [QN_PARTING_LEFT] = "The host has left.",
    [QN_PARTING_DISMISSED] = "The host has ended the connection.",
    [QN_PARTING_WRONG_CODE] = "That is not this game's code.",
    [QN_PARTING_OTHER_VERSION] = "The other side runs a different version of Quoin.",
    [QN_PARTING_FULL] = "The game is full.",
    [QN_PARTING_RELAY_FULL] = "The relay is full. Try again later.",
    [QN_PARTING_NO_ROOM] = "Nobody is hosting with that code on this relay. Check the code.",
    [QN_PARTING_ROOM_TAKEN] = "Somebody is already hosting with that code on this relay.",
    [QN_PARTING_RELAY_STOPPED] = "The relay has been stopped.",
    [QN_PARTING_OVER_LIMIT] = "The connection could not carry as much as was sent.",
    [QN_PARTING_GARBLED] = "The connection was ended because a message had been damaged or forged.",
    [QN_PARTING_UNANSWERED] = "The host does not answer.",
    [QN_PARTING_NOT_A_RELAY] = "That address is a game's host, not a relay.",
    [QN_PARTING_NOT_A_HOST] = "That address is a relay, not a game's host.",
};

void qn_parting_explain(qn_parting why, bool is_relayed, const char *address, qn_error *sentence) {
    const char *other = is_relayed ? "relay" : "host";
    if (why == QN_PARTING_UNREACHABLE) {
        qn_fail(sentence, NULL, 0, "No %s answers at %s.", other, address);
    } else if (why == QN_PARTING_SILENT) {
        qn_fail(sentence, NULL, 0, "The connection to the %s was lost.", other);
    } else {
        qn_fail(sentence, NULL, 0, "%s", SENTENCES[why]);
    }
}
