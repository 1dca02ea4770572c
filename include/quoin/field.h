/* quoin/field.h: the one way to describe data. A table of fields serves a game's state, its
 * components and blocks, what a level sets on an entity, settings and progress. Files, saved games
 * and the editor all work from it (docs/described-data.md). */
#ifndef QUOIN_FIELD_H
#define QUOIN_FIELD_H

#include <quoin/maths.h>

QN_BEGIN_DECLS

enum { QN_MAX_STRING = 1 << 16 }; /* Bytes in a qn_string, with its terminator. */

/* Text that is safe to keep in game state: eight bytes that stand for it on every machine. Zero is
 * empty. The program keeps each different text until it ends, so use a char array for one that the
 * rules write anew in every tick. */
typedef struct {
    uint32_t low, high;
} qn_string;

/* Text past QN_MAX_STRING is left out. NULL is empty. */
qn_string qn_string_of(const char *text);
const char *qn_string_text(qn_string string);
static inline bool qn_string_equal(qn_string a, qn_string b) {
    return a.low == b.low && a.high == b.high;
}

/* Safe to keep in game state: it finds nothing once its entity is gone. Zero means none. */
typedef struct {
    uint32_t bits;
} qn_handle;

typedef enum {
    QN_FIELD_INT, /* In a QN_FIELD row, the default: whatever the member's C type suggests. */
    QN_FIELD_FLOAT,
    QN_FIELD_BOOL,
    QN_FIELD_CHOICE, /* An index into `choices`, written by name. */
    QN_FIELD_COLOR,  /* 0xRRGGBB or a qn_color, written "#rrggbb". */
    QN_FIELD_TEXT,   /* A qn_string or a char array. */
    QN_FIELD_FLAGS,  /* A bit for each of `choices`, written as names with "|" between them. */
    QN_FIELD_ENTITY, /* A qn_handle, or as a number the id of a placement. Zero is none. */
    QN_FIELD_LEVEL,  /* Text for qn_sim_go_to: "ROOM" or "ROOM/ARRIVAL". */
    QN_FIELD_ASSET,  /* Text: the name of a file among the game's assets. */
} qn_field_type;

/* Where a setting is shown. */
typedef enum {
    QN_GROUP_GENERATOR, /* Read by `generate`. */
    QN_GROUP_RULES,     /* Read by `tick`. */
    QN_GROUP_LIGHT,     /* Ambient light and fog, read by `draw`. */
    QN_GROUP_MATERIAL,  /* Surfaces, read by `draw`. */
    QN_GROUP_PLAYER,    /* Comfort options, which the settings menu shows and saves. */
} qn_setting_group;

/* What the engine itself does with a setting. quoin/mood.h has a row for each. */
typedef enum {
    QN_ROLE_NONE,
    QN_ROLE_AMBIENT_TINT,
    QN_ROLE_AMBIENT_LEVEL,
    QN_ROLE_LIGHT_TINT,
    QN_ROLE_LIGHT_LEVEL,
    QN_ROLE_MIST_COLOR,
    QN_ROLE_MIST,
    QN_ROLE_SURFACE_TINT,
    QN_ROLE_POLISH,
} qn_setting_role;

/* Which of two values of a player's progress is kept, after a rewind or with two windows open. */
typedef enum {
    QN_KEEP_HIGHEST,
    QN_KEEP_LOWEST,
    QN_KEEP_LATEST,
    /* For a step of a story: the highest stays on file, but a rewind or a load takes the running
     * game back. */
    QN_KEEP_REACHED,
} qn_keep;

/* The C type of a member, or of the elements of an array. QN_FIELD works it out. */
typedef enum {
    QN_STORE_NONE, /* The row names no member: the engine finds the value a place. */
    QN_STORE_STRUCT,
    QN_STORE_BOOL,
    QN_STORE_I8,
    QN_STORE_U8,
    QN_STORE_I16,
    QN_STORE_U16,
    QN_STORE_I32,
    QN_STORE_U32,
    QN_STORE_I64,
    QN_STORE_U64,
    QN_STORE_F32,
    QN_STORE_F64,
    QN_STORE_CHARS,
    QN_STORE_STRING,
    QN_STORE_HANDLE,
    QN_STORE_RGBA,
    QN_STORE_VEC2,
    QN_STORE_VEC3,
    QN_STORE_CELL,
    QN_STORE_COUNT
} qn_store;

typedef struct {
    qn_store store;
    uint32_t offset, size; /* Bytes, of the whole member. */
} qn_member;

typedef struct qn_struct qn_struct;

/* One value, vector, array or nested struct. */
typedef struct {
    const char *name; /* Lower case with underscores. */
    const char *help; /* One line, with the unit. */
    qn_field_type type;
    double initial;
    /* For numbers. Both zero means all that the member holds, or without one 0 to 2^24. */
    double min, max;
    const char *const *choices; /* Ends with NULL. */
    qn_setting_group group;     /* Settings only. */
    qn_keep keep;               /* Progress only. */
    const char *text;           /* What text starts as. */
    /* Its name in older files. If it has moved to another struct, a path such as "hero.lives". */
    const char *was;
    const qn_struct *of; /* For a member that is a struct, or an array of them. */
    qn_member member;
    qn_setting_role role; /* Settings only. */
} qn_field;

/* A struct with no pointers and no padding. Its fields, if it has any, cover all of its bytes. */
struct qn_struct {
    const char *name;
    size_t size;
    const qn_field *fields;
    int32_t field_count;
};

/* const qn_struct HERO = QN_STRUCT(hero, HERO_FIELDS); */
#define QN_STRUCT(type, rows) \
    { #type, sizeof(type), QN_TABLE(rows) }

/* A row for a member of the struct `owner`, followed by any of the fields above by name:
 *   QN_FIELD(run, score),
 *   QN_FIELD(run, lives, .initial = 3, .max = 9),
 *   QN_FIELD(run, weapon, .choices = WEAPONS),
 *   QN_FIELD(run, party, .of = &HERO),
 * The member is a number, bool, enum, qn_vec2, qn_vec3, qn_cell, qn_color, qn_string, qn_handle or
 * struct, or an array of those, or a char array. */
#define QN_FIELD(owner, ...) QN_FIELD_ROW(owner, , __VA_ARGS__, )
/* The same for an array of arrays, whose rows are taken end to end. */
#define QN_FIELD_2D(owner, ...) QN_FIELD_ROW(owner, [0], __VA_ARGS__, )

/* Ranges for a row: a number from -reach to reach, and a count that goes up from zero. */
#define QN_WITHIN(reach) .min = -(reach), .max = (reach)
#define QN_TALLY .max = 1 << 30

/* The engine's own structs, for `of`. Others stand beside their types. */
extern const qn_struct qn_box_struct, qn_rect_struct, qn_region_struct, qn_rng_struct;
/* For a block of plain bytes. */
extern const qn_field qn_byte_fields[1];
#define QN_BYTES(name) \
    { (name), 1, QN_TABLE(qn_byte_fields) }

/* The greatest value of a field of any type but text. */
double qn_field_max(const qn_field *field);
/* The nearest value that the field accepts. */
double qn_field_clamp(const qn_field *field, double value);

enum { QN_MAX_TEXT = 512 };

/* ---- Private ---- */

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#define QN_FIELD_ROW(owner, row, part, ...)                                                        \
    {.name = #part,                                                                                \
     .member = {QN_STORE_OF(((owner *)0)->part row), offsetof(owner, part),                        \
                sizeof(((owner *)0)->part)},                                                       \
     __VA_ARGS__}
#define QN_STORED_AS(type, store) type *: store, type(*)[]: store
#define QN_STORE_OF(value) _Generic(&(value),                                                      \
    QN_STORED_AS(bool, QN_STORE_BOOL), char *: QN_STORE_I8, char(*)[]: QN_STORE_CHARS,             \
    QN_STORED_AS(signed char, QN_STORE_I8), QN_STORED_AS(unsigned char, QN_STORE_U8),              \
    QN_STORED_AS(short, QN_STORE_I16), QN_STORED_AS(unsigned short, QN_STORE_U16),                 \
    QN_STORED_AS(int, QN_STORE_I32), QN_STORED_AS(unsigned, QN_STORE_U32),                         \
    QN_STORED_AS(long, sizeof(long) == 8 ? QN_STORE_I64 : QN_STORE_I32),                           \
    QN_STORED_AS(unsigned long, sizeof(long) == 8 ? QN_STORE_U64 : QN_STORE_U32),                  \
    QN_STORED_AS(long long, QN_STORE_I64), QN_STORED_AS(unsigned long long, QN_STORE_U64),         \
    QN_STORED_AS(float, QN_STORE_F32), QN_STORED_AS(double, QN_STORE_F64),                         \
    QN_STORED_AS(qn_string, QN_STORE_STRING), QN_STORED_AS(qn_handle, QN_STORE_HANDLE),            \
    QN_STORED_AS(qn_color, QN_STORE_RGBA), QN_STORED_AS(qn_vec2, QN_STORE_VEC2),                   \
    QN_STORED_AS(qn_vec3, QN_STORE_VEC3), QN_STORED_AS(qn_cell, QN_STORE_CELL),                    \
    default: QN_STORE_STRUCT)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

QN_END_DECLS
#endif
