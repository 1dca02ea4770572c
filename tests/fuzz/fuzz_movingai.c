/* A Moving AI map, then a bar, then its scenario. */
#include "fuzz/fuzz.h"
#include "movingai.h"

#include <string.h>

void fuzz_movingai(const uint8_t *bytes, size_t size) {
    const uint8_t *bar = memchr(bytes, '|', size);
    const size_t map_size = bar ? (size_t)(bar - bytes) : size;
    const size_t scenario_at = bar ? map_size + 1 : size;
    const qn_path map = fuzz_file("input.map", bytes, map_size);
    const qn_path scenario = fuzz_file("input.scen", bytes + scenario_at, size - scenario_at);
    movingai_problem problem = {0};
    qn_error err = {0};
    if (!movingai_read(&problem, map.text, scenario.text, &err)) {
        fuzz_check_refusal(&err);
    }
    movingai_free(&problem);
}
