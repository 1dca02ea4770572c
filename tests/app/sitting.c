#include "app/sitting.h"

#include "support/support.h"

void use_dummy_devices(void) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
    SDL_setenv("XDG_CONFIG_HOME", scratch_path("config").text, 1);
}

void settle(sitting *self) {
    for (int32_t i = 0; i < 3; i++) {
        qn_error err;
        qn_app_redraw(self->app);
        assert_ok(qn_app_turn(self->app, &err), err);
    }
}

SDL_Joystick *plug_in(sitting *self, Uint16 make) {
    const SDL_VirtualJoystickDesc desc = {SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                          SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                          SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX,
                                          .vendor_id = 1,
                                          .product_id = make};
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&desc));
    assert_non_null(pad);
    settle(self);
    return pad;
}

void unplug(sitting *self, SDL_Joystick *pad) {
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad)) {
            SDL_JoystickDetachVirtual(device);
        }
    }
    settle(self);
    SDL_JoystickClose(pad);
}

void open_app(sitting *self) {
    assert_int_equal(qn_start_load(&self->play.start, &self->play.invocation), QN_EXIT_DONE);
    const qn_display_options options = {QN_RENDERER_CPU, true, .size = {320, 180},
                                        .frame_rate = QN_MAX_FRAME_RATE};
    qn_error err;
    assert_ok(qn_display_open(&self->display, &options, self->play.invocation.name, &err), err);
    self->app = qn_app_create(&self->play, &self->display, &err);
    assert_ok(self->app, err);
    settle(self);
    self->pad = plug_in(self, 1);
}

void stand(sitting *self) {
    SDL_JoystickClose(self->pad);
    qn_app_destroy(self->app);
    qn_display_close(&self->display);
    qn_start_free(&self->play.start);
    SDL_Quit();
}

void tap_on(sitting *self, SDL_Joystick *pad, SDL_GameControllerButton button) {
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    settle(self);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    settle(self);
}
