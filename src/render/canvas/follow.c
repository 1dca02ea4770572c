/* A 2D camera that follows a target and stays inside a map. */
#include <quoin/canvas.h>

/* After `lag` seconds, e to the minus this much of the way is left: about 5%. */
static const float settling = 3;

void qn_camera2_follow(qn_camera2 *camera, qn_vec2 target, qn_follow follow) {
    qn_vec2 goal = {qn_approach(target.x, camera->centre.x, follow.slack.x),
                    qn_approach(target.y, camera->centre.y, follow.slack.y)};
    float left = follow.lag > 0 ? qn_exp(-settling / (follow.lag * QN_TICKS_PER_SECOND)) : 0;
    camera->centre = qn_v2_lerp(goal, camera->centre, left);
}

static float clamp_centre(float centre, float seen, float start, float length) {
    if (length <= seen) {
        return start + length / 2;
    }
    return qn_clampf(centre, start + seen / 2, start + length - seen / 2);
}

qn_camera2 qn_camera2_clamp(qn_camera2 camera, qn_vec2 screen_size, qn_rect bounds) {
    float zoom = camera.zoom > 0 ? camera.zoom : 1;
    camera.centre.x = clamp_centre(camera.centre.x, screen_size.x / zoom, bounds.x, bounds.w);
    camera.centre.y = clamp_centre(camera.centre.y, screen_size.y / zoom, bounds.y, bounds.h);
    return camera;
}
