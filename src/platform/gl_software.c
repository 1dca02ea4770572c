#include "platform/gl_context.h"

#include "platform/gl.h"

#include <string.h>

bool qn_gl_is_software(void) {
    static const char *const software[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                           "Basic Render"};
    const char *name = (const char *)glGetString(GL_RENDERER);
    for (int32_t i = 0; name && i < QN_COUNT(software); i++) {
        if (strstr(name, software[i])) {
            return true;
        }
    }
    return name == NULL;
}
