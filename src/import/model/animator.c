/* Which clips something is playing, as game state. */
#include <quoin/model.h>

#include <quoin/timing.h>

#include <string.h>

static const qn_field TRACK_FIELDS[] = {
    QN_FIELD(qn_animator_track, clip),       QN_FIELD(qn_animator_track, seconds),
    QN_FIELD(qn_animator_track, speed),      QN_FIELD(qn_animator_track, ticks),
    QN_FIELD(qn_animator_track, fade_ticks), QN_FIELD(qn_animator_track, once, .max = 1),
};
static const qn_struct TRACK = QN_STRUCT(qn_animator_track, TRACK_FIELDS);
static const qn_field FIELDS[] = {QN_FIELD(qn_animator, tracks, .of = &TRACK)};
const qn_struct qn_animator_struct = QN_STRUCT(qn_animator, FIELDS);

static bool is_empty(qn_string text) {
    return qn_string_equal(text, (qn_string){0});
}

static void start_track(qn_animator *animator, qn_string clip, float fade) {
    const float usual_fade = 0.15F, longest_fade = 3600;
    qn_animator_track *tracks = animator->tracks;
    const bool is_first = is_empty(tracks[0].clip) && is_empty(tracks[1].clip);
    const float seconds = fade == 0 ? usual_fade : qn_minf(fade, longest_fade);
    memmove(tracks + 1, tracks, (QN_ANIMATOR_TRACKS - 1) * sizeof *tracks);
    tracks[0] = (qn_animator_track){.clip = clip,
                                    .fade_ticks = seconds > 0 && !is_first ? qn_ticks(seconds) : 0};
}

void qn_animator_tick(qn_animator *animator, qn_clip_choice choice) {
    const qn_string clip = qn_string_of(choice.name);
    qn_animator_track *tracks = animator->tracks;
    if (choice.restart || !qn_string_equal(clip, tracks[0].clip)) {
        start_track(animator, clip, choice.fade);
    }
    tracks[0].speed = choice.speed != 0 && isfinite(choice.speed) ? choice.speed : 1;
    tracks[0].once = choice.once;
    for (int32_t i = 0; i < QN_ANIMATOR_TRACKS; i++) {
        tracks[i].seconds += (double)tracks[i].speed / QN_TICKS_PER_SECOND;
        /* One tick past the fade, so that all of the last tick is shown without it. */
        tracks[i].ticks += tracks[i].ticks <= tracks[i].fade_ticks && tracks[i].ticks < INT32_MAX;
    }
}

qn_model_pose qn_animator_pose(const qn_animator *animator, float blend) {
    qn_model_pose pose = {0};
    const float unshown = 1 - blend; /* Of the last tick. */
    for (int32_t i = 0; i < QN_ANIMATOR_TRACKS; i++) {
        const qn_animator_track *track = &animator->tracks[QN_ANIMATOR_TRACKS - 1 - i];
        const float faded =
            track->fade_ticks > 0 ? ((float)track->ticks - unshown) / (float)track->fade_ticks : 1;
        pose.clips[i] = (qn_clip_moment){
            .name = is_empty(track->clip) ? NULL : qn_string_text(track->clip),
            .seconds = track->seconds - (double)(unshown * track->speed) / QN_TICKS_PER_SECOND,
            .weight = qn_ease(QN_EASE_IN_OUT, faded),
            .once = track->once != 0};
    }
    return pose;
}
