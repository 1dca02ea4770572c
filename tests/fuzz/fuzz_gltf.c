/* The part of reading glTF and GLB that is not assimp's. */
#include "fuzz/fuzz.h"
#include "import/model/gltf.h"

void fuzz_gltf(const uint8_t *bytes, size_t size) {
    const bool is_binary = size > 0 && bytes[0] == 'g';
    const qn_path path = fuzz_file(is_binary ? "input.glb" : "input.gltf", bytes, size);
    qn_omissions left_out = {0};
    qn_error err = {0};
    qn_buffer rewritten = {0};
    if (!qn_gltf_read(path.text, &rewritten, &left_out, &err)) {
        fuzz_check_refusal(&err);
    }
    qn_buffer_free(&rewritten);
}
