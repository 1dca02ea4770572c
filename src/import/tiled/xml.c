/* Turns Tiled's XML into the tree of its JSON format, so that one reader serves both. */
#include "import/map/file.h"

#include <expat.h>

typedef enum {
    TILES,
    OBJECTS,
    PROPERTIES,
    ITEMS,
    CHUNKS,
    FRAMES,
    TILESETS,
    LAYERS,
    MEMBER,  /* Not in a list: it is a member of its parent. */
    WRAPPER, /* Its attributes and children go to its parent. */
} placing;

static const char *const LIST_KEYS[MEMBER] = {"tiles",  "objects",   "properties", "value",
                                              "chunks", "animation", "tilesets",   "layers"};

typedef struct {
    const char *tag;
    placing placing;
    const char *type; /* What JSON says in "type" and XML by the tag. */
} element_rule;

static const element_rule RULES[] = {
    {"tile", TILES},
    {"object", OBJECTS},
    {"property", PROPERTIES},
    {"item", ITEMS},
    {"chunk", CHUNKS},
    {"frame", FRAMES},
    {"tileset", TILESETS},
    {"layer", LAYERS, "tilelayer"},
    {"objectgroup", LAYERS, "objectgroup"},
    {"imagelayer", LAYERS, "imagelayer"},
    {"group", LAYERS, "group"},
    {"properties", WRAPPER},
    {"animation", WRAPPER},
    {"data", WRAPPER},
    {"image", WRAPPER},
};

/* The attributes of an <image>, and what its holder calls them in JSON. */
static const char *const IMAGE_KEYS[][2] = {{"source", "image"},
                                            {"trans", "transparentcolor"},
                                            {"width", "imagewidth"},
                                            {"height", "imageheight"}};

typedef struct open_element {
    struct open_element *owner; /* Takes its members: itself, unless it is a wrapper. */
    qn_loose_values parts[MEMBER + 1];
    placing placing;
    int32_t line;
    bool holds_members; /* A <tile> or <template>: its <objectgroup> or <object> is no list. */
    bool holds_cells;
    bool takes_text; /* Into the end of the block, as the member whose key is at `key_at`. */
    size_t key_at, text_at;
} open_element;

typedef struct {
    qn_buffer *block;
    XML_Parser parser;
    open_element open[QN_MAX_NESTING + 1];
    int32_t depth;
    bool stopped; /* At a limit. */
} xml_reader;

/* expat 2.9 deprecates the only call that earlier releases have. */
static int32_t current_line(const xml_reader *reader) {
#if XML_MAJOR_VERSION > 2 || XML_MINOR_VERSION >= 9
    return (int32_t)XML_GetCurrentLineNumber64(reader->parser);
#else
    return (int32_t)XML_GetCurrentLineNumber(reader->parser);
#endif
}

/* Returns where it starts. */
static size_t add_text(qn_buffer *block, const char *text, size_t length) {
    const size_t start = block->size;
    char *copy = memcpy(qn_buffer_extend(block, length + 1), text, length);
    copy[length] = '\0';
    return start;
}

static size_t add_key(qn_buffer *block, const char *key) {
    return add_text(block, key, strlen(key));
}

static qn_value text_member(qn_buffer *block, const char *key, const char *text, size_t length) {
    const size_t key_at = add_key(block, key);
    return qn_loose_value(QN_VALUE_TEXT, key_at, add_text(block, text, length));
}

static void add_member(qn_buffer *block, open_element *owner, const char *key, const char *text) {
    *QN_PUSH(owner->parts[MEMBER]) = text_member(block, key, text, strlen(text));
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static void copy_attributes(qn_buffer *block, open_element *owner, const char *tag,
                            const char **attributes) {
    if (strcmp(tag, "image") != 0) {
        for (; *attributes; attributes += 2) {
            add_member(block, owner, attributes[0], attributes[1]);
        }
        return;
    }
    for (int32_t i = 0; i < QN_COUNT(IMAGE_KEYS); i++) {
        const char *value = attribute(attributes, IMAGE_KEYS[i][0], NULL);
        if (value) {
            add_member(block, owner, IMAGE_KEYS[i][1], value);
        }
    }
}

/* Turns "x,y x,y" into a list of points. The reader reports a part that is not a number. */
static qn_value point_list(qn_buffer *block, const char *key, const char *text, int32_t line) {
    qn_loose_values points = {0};
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const size_t length = strcspn(text, " ");
        const size_t x_length = strcspn(text, ", ");
        const size_t y_start = x_length + (x_length < length);
        qn_value point[2];
        point[0] = text_member(block, "x", text, x_length);
        point[1] = text_member(block, "y", text + y_start, length - y_start);
        *QN_PUSH(points) = qn_tree_hold(block, QN_VALUE_OBJECT, 0, line, point, QN_COUNT(point));
        text += length;
    }
    const qn_value list =
        qn_tree_hold(block, QN_VALUE_LIST, add_key(block, key), line, points.items, points.count);
    qn_free(points.items);
    return list;
}

static element_rule rule_for(const open_element *parent, const char *tag) {
    if (!parent->owner) {
        return (element_rule){tag, MEMBER, tag};
    }
    for (int32_t i = 0; i < QN_COUNT(RULES); i++) {
        if (strcmp(tag, RULES[i].tag) == 0) {
            const placing usual = RULES[i].placing;
            const bool single =
                parent->holds_members && usual < MEMBER && usual != PROPERTIES && usual != FRAMES;
            return single ? (element_rule){tag, MEMBER} : RULES[i];
        }
    }
    return (element_rule){tag, MEMBER};
}

/* The member that an element's text becomes, or NULL. */
static const char *key_of_text(const char *tag, const char **attributes) {
    if (strcmp(tag, "data") == 0 || strcmp(tag, "chunk") == 0) {
        return "data";
    }
    if (strcmp(tag, "property") == 0 || strcmp(tag, "item") == 0) {
        return attribute(attributes, "value", NULL) ? NULL : "value";
    }
    return strcmp(tag, "text") == 0 ? "text" : NULL;
}

static void open_node(qn_buffer *block, open_element *element, const char *tag,
                      const char **attributes) {
    const element_rule rule = rule_for(element - 1, tag);
    element->placing = rule.placing;
    element->owner = rule.placing == WRAPPER ? element->owner : element;
    element->holds_members = strcmp(tag, "tile") == 0 || strcmp(tag, "template") == 0;
    if (rule.type) {
        add_member(block, element, "type", rule.type);
    }
    copy_attributes(block, element->owner, tag, attributes);
    const char *key = key_of_text(tag, attributes);
    if (key) {
        element->takes_text = true;
        element->holds_cells = strcmp(key, "data") == 0;
        element->key_at = add_key(block, key);
        element->text_at = block->size;
    }
}

static void XMLCALL on_start(void *context, const char *tag, const char **attributes) {
    xml_reader *reader = context;
    qn_buffer *block = reader->block;
    if (reader->depth == QN_MAX_NESTING || block->size > QN_MAX_FILE_BYTES) {
        reader->stopped = true;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    open_element *parent = &reader->open[reader->depth++];
    open_element *element = parent + 1;
    element->owner = parent->owner;
    element->placing = WRAPPER;
    element->line = current_line(reader);
    element->holds_members = element->holds_cells = element->takes_text = false;
    if (parent->takes_text && parent->holds_cells && strcmp(tag, "tile") == 0) {
        const char *id = attribute(attributes, "gid", "0");
        qn_buffer_append(block, id, strlen(id));
        qn_buffer_append(block, ",", 1);
        return;
    }
    for (open_element *outer = reader->open; outer < element; outer++) {
        outer->takes_text = false;
    }
    if (parent->owner && (strcmp(tag, "polygon") == 0 || strcmp(tag, "polyline") == 0)) {
        *QN_PUSH(parent->owner->parts[MEMBER]) =
            point_list(block, tag, attribute(attributes, "points", ""), element->line);
    } else {
        open_node(block, element, tag, attributes);
    }
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    xml_reader *reader = context;
    if (reader->open[reader->depth].takes_text) {
        qn_buffer_append(reader->block, text, (size_t)size);
    }
}

/* Leaves `children` empty for the next element at that depth. */
static qn_value hold(qn_buffer *block, qn_value_type type, const char *key, int32_t line,
                     qn_loose_values *children) {
    const int32_t count = children->count;
    children->count = 0;
    return qn_tree_hold(block, type, add_key(block, key), line, children->items, count);
}

static void XMLCALL on_end(void *context, const char *tag) {
    xml_reader *reader = context;
    if (reader->stopped) {
        return;
    }
    qn_buffer *block = reader->block;
    open_element *element = &reader->open[reader->depth--];
    if (element->takes_text && block->size > element->text_at) {
        qn_buffer_append(block, "", 1);
        *QN_PUSH(element->owner->parts[MEMBER]) =
            qn_loose_value(QN_VALUE_TEXT, element->key_at, element->text_at);
    }
    if (element->placing == WRAPPER) {
        return;
    }
    for (int32_t i = 0; i < MEMBER; i++) {
        if (element->parts[i].count > 0) {
            *QN_PUSH(element->parts[MEMBER]) =
                hold(block, QN_VALUE_LIST, LIST_KEYS[i], element->line, &element->parts[i]);
        }
    }
    open_element *holder = reader->depth > 0 ? element[-1].owner : reader->open;
    *QN_PUSH(holder->parts[element->placing]) =
        hold(block, QN_VALUE_OBJECT, tag, element->line, &element->parts[MEMBER]);
}

static bool parse(xml_reader *reader, const qn_buffer *text, const char *path, qn_error *err) {
    enum { PIECE = 1 << 16 }; /* expat copies what it is given. */
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    bool ok = true;
    for (size_t done = 0; ok && done < text->size; done += PIECE) {
        size_t left = text->size - done;
        ok = XML_Parse(reader->parser, text->bytes + done, left < PIECE ? (int)left : PIECE,
                       left <= PIECE) == XML_STATUS_OK;
    }
    const int32_t line = current_line(reader);
    if (reader->stopped && reader->depth == QN_MAX_NESTING) {
        return qn_fail(err, path, line, "nested deeper than the limit of %d", QN_MAX_NESTING);
    }
    if (reader->stopped) {
        return qn_fail(err, path, line, "it unpacks to more than the limit of %d MB",
                       QN_MAX_FILE_BYTES >> 20);
    }
    return ok || qn_fail(err, path, line, "not valid XML: %s",
                         XML_ErrorString(XML_GetErrorCode(reader->parser)));
}

const qn_value *qn_tree_from_xml(qn_buffer *block, const qn_buffer *text, const char *path,
                                 qn_error *err) {
    xml_reader reader = {block, XML_ParserCreate(NULL)};
    const qn_loose_values *roots = &reader.open[0].parts[MEMBER];
    const bool ok = parse(&reader, text, path, err) && roots->count > 0;
    const qn_value *root = ok ? qn_tree_finish(block, roots->items[0]) : NULL;
    for (int32_t i = 0; i < QN_COUNT(reader.open); i++) {
        for (int32_t j = 0; j <= MEMBER; j++) {
            qn_free(reader.open[i].parts[j].items);
        }
    }
    XML_ParserFree(reader.parser);
    return root;
}
