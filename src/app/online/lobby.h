/* The inside of qn_lobby, and the parts of the table in calls.c. */
#ifndef QUOIN_APP_ONLINE_LOBBY_H
#define QUOIN_APP_ONLINE_LOBBY_H

#include "app/app.h"
#include "app/online/connection.h"
#include "net/address.h"

enum { QN_TYPED_CODE_SIZE = 128 };

/* What a page has asked for. It is done between frames, since it changes what they show. */
typedef enum { QN_WISH_NONE, QN_WISH_HOST, QN_WISH_JOIN, QN_WISH_LEAVE } qn_online_wish;

struct qn_lobby {
    qn_app *app;
    qn_connection connection;
    qn_online_wish wish;
    int32_t last_seat; /* As a guest, to ask for again. */
    bool is_awaited;   /* The menu is to close when the host has let us in. */
    qn_error trouble;  /* Why the last try failed, or empty. */

    /* The forms. */
    bool is_relayed;
    char port[QN_ADDRESS_SIZE], host[QN_ADDRESS_SIZE], relay[QN_ADDRESS_SIZE];
    char code[QN_TYPED_CODE_SIZE];
};

/* ---- headless_run.c ---- */

bool qn_online_run_headless(const qn_play *play, qn_stage *stage, qn_online_tally *tally,
                            qn_error *err);

/* ---- lobby.c ---- */

qn_lobby *qn_lobby_open(qn_app *app, qn_error *err);
void qn_lobby_close(qn_lobby *lobby);
void qn_lobby_grant_wish(qn_lobby *lobby);
void qn_lobby_advance(qn_lobby *lobby);
float qn_lobby_show(qn_lobby *lobby, qn_stage *stage);
qn_online_tally qn_lobby_tally(const qn_lobby *lobby);

/* ---- lobby_pages.c ---- */

void qn_lobby_draw_badge(const qn_lobby *lobby, qn_canvas *canvas);
void qn_lobby_host_widgets(qn_lobby *lobby, const qn_shot *shot, qn_ui *ui);
void qn_lobby_join_widgets(qn_lobby *lobby, const qn_shot *shot, qn_ui *ui);

#endif
