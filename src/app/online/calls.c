#include "app/online/lobby.h"

const qn_online_calls qn_online = {
    .run_headless = qn_online_run_headless,
    .open = qn_lobby_open,
    .close = qn_lobby_close,
    .grant_wish = qn_lobby_grant_wish,
    .advance = qn_lobby_advance,
    .show = qn_lobby_show,
    .draw_badge = qn_lobby_draw_badge,
    .host_widgets = qn_lobby_host_widgets,
    .join_widgets = qn_lobby_join_widgets,
    .tally = qn_lobby_tally,
};
