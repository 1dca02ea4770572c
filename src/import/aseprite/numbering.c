/* Aseprite names the frames of a sheet "TITLE N.aseprite", "TITLE (LAYER) N.aseprite" or
 * "TITLE #TAG N.aseprite", where N counts the frames of the sprite or of the tag. */
#include "import/ascii.h"
#include "import/aseprite/document.h"

#include <quoin/file.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t stem;    /* How many bytes come before the number. */
    int32_t number; /* -1 if there is none. */
} frame_name;

static frame_name split(const char *name) {
    enum { MOST_DIGITS = 5 };
    const char *dot = strrchr(name, '.');
    const char *end = dot ? dot : name + strlen(name);
    const char *start = end;
    while (start > name && qn_is_digit(start[-1])) {
        start--;
    }
    const long number = start < end && end - start <= MOST_DIGITS ? strtol(start, NULL, 10) : -1;
    return (frame_name){(size_t)(start - name), number <= UINT16_MAX ? (int32_t)number : -1};
}

static bool is_numbered_like(const char *name, const char *model) {
    const frame_name own = split(name);
    return own.number >= 0 && own.stem == split(model).stem && memcmp(name, model, own.stem) == 0;
}

static int32_t last_tagged(const qn_aseprite *animation) {
    int32_t last = -1;
    for (int32_t i = 0; i < animation->tags.count; i++) {
        last = qn_max(last, animation->tags.items[i].last);
    }
    return last;
}

/* In a sheet that was split by tags, each tag is the run of frames that bear its name. */
static bool follow_tag_names(qn_aseprite *animation, const char *const *names) {
    int32_t kept = 0;
    for (int32_t i = 0; i < animation->tags.count && strstr(names[0], " #"); i++) {
        qn_aseprite_tag tag = animation->tags.items[i];
        const qn_path mark = qn_path_format(" #%s ", tag.name);
        int32_t first = 0;
        while (first < animation->frames.count && !strstr(names[first], mark.text)) {
            first++;
        }
        if (first == animation->frames.count) {
            qn_omit(&animation->left_out, "the tag \"%.80s\", whose frames are not in the sheet",
                    tag.name);
            continue;
        }
        tag.first = tag.last = first;
        while (tag.last + 1 < animation->frames.count &&
               is_numbered_like(names[tag.last + 1], names[first])) {
            tag.last++;
        }
        animation->tags.items[kept++] = tag;
    }
    animation->tags.count = kept > 0 ? kept : animation->tags.count;
    return kept > 0;
}

/* Names of a user's own making often count from 1. Aseprite's count from 0, and start at 1 only if
 * the first frame is missing, which shows when a tag ends on the highest number. */
static int32_t first_number(const qn_aseprite *animation, const char *name, int32_t least,
                            int32_t greatest) {
    const int32_t last = last_tagged(animation);
    const bool is_own = !qn_path_has_extension(name, ".aseprite .ase");
    return least == 1 && last < greatest && (is_own || last == greatest - 1);
}

/* Gives each frame that is named like the first the place that its number says,
 * among `places`. Others go after them. A frame that is missing is empty. */
static void spread(qn_aseprite *animation, const char *const *names, int32_t base, int32_t places) {
    const int32_t count = animation->frames.count;
    qn_aseprite_frame *listed =
        qn_copy_bytes(animation->frames.items, (size_t)count * sizeof *listed);
    QN_RESERVE(animation->frames, places);
    animation->frames.count = places;
    memset(animation->frames.items, 0, (size_t)places * sizeof *listed);
    for (int32_t i = 0; i < count; i++) {
        const int32_t place = split(names[i]).number - base;
        if (is_numbered_like(names[i], names[0]) && !animation->frames.items[place].milliseconds) {
            animation->frames.items[place] = listed[i];
        } else {
            *QN_PUSH(animation->frames) = listed[i];
            qn_omit(&animation->left_out,
                    "tags for any but the first layer or sprite of the sheet");
        }
    }
    int32_t milliseconds = listed[0].milliseconds;
    for (int32_t i = 0; i < places; i++) {
        qn_aseprite_frame *frame = &animation->frames.items[i];
        if (frame->milliseconds == 0) {
            frame->milliseconds = milliseconds;
            qn_omit(&animation->left_out,
                    "the durations of frames that are not in the sheet, which are empty");
        }
        milliseconds = frame->milliseconds;
    }
    qn_free(listed);
}

static void follow_frame_numbers(qn_aseprite *animation, const char *const *names) {
    int32_t least = INT32_MAX;
    int32_t greatest = -1;
    int32_t numbered = 0;
    for (int32_t i = 0; i < animation->frames.count; i++) {
        if (is_numbered_like(names[i], names[0])) {
            least = qn_min(least, split(names[i]).number);
            greatest = qn_max(greatest, split(names[i]).number);
            numbered++;
        }
    }
    const bool is_usual = qn_path_has_extension(names[0], ".aseprite .ase");
    const bool is_counted = animation->tags.count + animation->slices.count > 0;
    const bool is_whole = numbered == animation->frames.count;
    if (!is_whole && !(is_usual && is_counted && numbered > 0)) {
        return;
    }
    const int32_t base = is_counted ? first_number(animation, names[0], least, greatest) : least;
    if (is_counted || greatest - least + 1 == numbered) {
        spread(animation, names, base, qn_max(greatest - base, last_tagged(animation)) + 1);
    }
}

bool qn_ase_follow_numbers(qn_aseprite *animation, const char *const *names) {
    const qn_omissions before = animation->left_out;
    if (!follow_tag_names(animation, names)) {
        animation->left_out = before;
        follow_frame_numbers(animation, names);
    }
    return last_tagged(animation) < animation->frames.count;
}
