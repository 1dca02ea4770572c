/* Turns Tiled's XML into the tree of its JSON format, so that one reader serves both. */
#include "import/map/document.h"

#include <quoin/number.h>

#include <expat.h>
#include <string.h>

typedef enum {
    MEMBER,  /* Becomes a member of its parent. */
    ITEM,    /* Becomes an item of a list in its parent. */
    WRAPPER, /* Its attributes and children go to its parent. */
} placing;

typedef struct {
    const char *tag;
    placing placing;
    const char *key;  /* Of the member or the list. */
    const char *type; /* What JSON says in "type" and XML by the tag. */
} element_rule;

static const element_rule RULES[] = {
    {"tile", ITEM, "tiles"},
    {"object", ITEM, "objects"},
    {"property", ITEM, "properties"},
    {"item", ITEM, "value"},
    {"chunk", ITEM, "chunks"},
    {"frame", ITEM, "animation"},
    {"tileset", ITEM, "tilesets"},
    {"layer", ITEM, "layers", "tilelayer"},
    {"objectgroup", ITEM, "layers", "objectgroup"},
    {"imagelayer", ITEM, "layers", "imagelayer"},
    {"group", ITEM, "layers", "group"},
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

/* Where an element's text goes. */
typedef enum { IGNORED, CELLS, LABEL, VALUE } text_use;

typedef struct {
    json_t *node;
    text_use text;
    size_t text_start;  /* In the document's bulk. */
    bool holds_members; /* A <tile> or <template>: its <objectgroup> or <object> is no list. */
} open_element;

typedef struct {
    qn_document *file;
    XML_Parser parser;
    open_element open[QN_MAX_NESTING + 1];
    int32_t depth;
    bool too_deep;
} xml_reader;

static json_t *list_in(json_t *parent, const char *key) {
    if (!json_is_array(json_object_get(parent, key))) {
        json_object_set_new_nocheck(parent, key, json_array());
    }
    return json_object_get(parent, key);
}

static const char *attribute(const char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static void copy_attributes(json_t *node, const char *tag, const char **attributes) {
    if (strcmp(tag, "image") != 0) {
        for (; *attributes; attributes += 2) {
            json_object_set_new_nocheck(node, attributes[0], json_string_nocheck(attributes[1]));
        }
        return;
    }
    for (int32_t i = 0; i < QN_COUNT(IMAGE_KEYS); i++) {
        const char *value = attribute(attributes, IMAGE_KEYS[i][0], NULL);
        if (value) {
            json_object_set_new_nocheck(node, IMAGE_KEYS[i][1], json_string_nocheck(value));
        }
    }
}

/* Turns "x,y x,y" into a list of points. The reader reports a part that is not a number. */
static json_t *point_list(const char *text) {
    json_t *list = json_array();
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        size_t x_length = strcspn(text, ", ");
        size_t y_start = x_length + (x_length < length);
        json_array_append_new(list, json_pack("{ss%ss%}", "x", text, x_length, "y", text + y_start,
                                              length - y_start));
        text += length;
    }
    return list;
}

static element_rule rule_for(const open_element *parent, const char *tag) {
    for (int32_t i = 0; i < QN_COUNT(RULES); i++) {
        if (strcmp(tag, RULES[i].tag) == 0) {
            bool single = parent->holds_members && RULES[i].placing == ITEM &&
                          strcmp(tag, "property") != 0 && strcmp(tag, "frame") != 0;
            return single ? (element_rule){tag, MEMBER, tag} : RULES[i];
        }
    }
    return (element_rule){tag, MEMBER, tag};
}

static json_t *add_node(xml_reader *reader, const char *tag) {
    const open_element *parent = &reader->open[reader->depth - 1];
    element_rule rule = rule_for(parent, tag);
    if (parent->node && rule.placing == WRAPPER) {
        return parent->node;
    }
    json_t *node = json_pack("{si}", QN_LINE_KEY, (int)XML_GetCurrentLineNumber(reader->parser));
    const char *type = parent->node ? rule.type : tag;
    if (type) {
        json_object_set_new_nocheck(node, "type", json_string_nocheck(type));
    }
    if (!parent->node) {
        reader->file->json.root = node;
    } else if (rule.placing == ITEM) {
        json_array_append_new(list_in(parent->node, rule.key), node);
    } else {
        json_object_set_new_nocheck(parent->node, rule.key, node);
    }
    return node;
}

static text_use text_use_of(const char *tag, const char **attributes) {
    if (strcmp(tag, "data") == 0 || strcmp(tag, "chunk") == 0) {
        return CELLS;
    }
    if (strcmp(tag, "property") == 0 || strcmp(tag, "item") == 0) {
        return attribute(attributes, "value", NULL) ? IGNORED : VALUE;
    }
    return strcmp(tag, "text") == 0 ? LABEL : IGNORED;
}

static void XMLCALL on_start(void *context, const char *tag, const char **attributes) {
    xml_reader *reader = context;
    if (reader->depth == QN_MAX_NESTING) {
        reader->too_deep = true;
        XML_StopParser(reader->parser, XML_FALSE);
        return;
    }
    open_element *parent = &reader->open[reader->depth++];
    open_element *element = parent + 1;
    qn_buffer *bulk = &reader->file->bulk;
    *element = (open_element){.node = parent->node, .text_start = bulk->size};
    if (parent->text == CELLS && strcmp(tag, "tile") == 0) {
        const char *id = attribute(attributes, "gid", "0");
        qn_buffer_append(bulk, id, strlen(id));
        qn_buffer_append(bulk, ",", 1);
    } else if (parent->node && (strcmp(tag, "polygon") == 0 || strcmp(tag, "polyline") == 0)) {
        json_object_set_new_nocheck(parent->node, tag,
                                    point_list(attribute(attributes, "points", "")));
    } else {
        parent->text = parent->text == VALUE ? IGNORED : parent->text;
        element->node = add_node(reader, tag);
        element->text = text_use_of(tag, attributes);
        element->holds_members = strcmp(tag, "tile") == 0 || strcmp(tag, "template") == 0;
        copy_attributes(element->node, tag, attributes);
    }
    /* A later attribute or child of the same name may take the node out of the tree. */
    json_incref(element->node);
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    xml_reader *reader = context;
    if (reader->open[reader->depth].text != IGNORED) {
        qn_buffer_append(&reader->file->bulk, text, (size_t)size);
    }
}

static void XMLCALL on_end(void *context, const char *tag) {
    (void)tag;
    xml_reader *reader = context;
    if (reader->too_deep) {
        return;
    }
    const open_element *element = &reader->open[reader->depth--];
    qn_document *file = reader->file;
    size_t size = file->bulk.size - element->text_start;
    if (element->text == CELLS) {
        json_object_set_new_nocheck(element->node, "data",
                                    qn_document_add_bulk(file, element->text_start, size));
    } else if (element->text != IGNORED && size > 0) {
        json_t *text = json_stringn_nocheck(file->bulk.bytes + element->text_start, size);
        json_object_set_new_nocheck(element->node, element->text == LABEL ? "text" : "value", text);
    }
    json_decref(element->node);
}

bool qn_document_parse_xml(qn_document *file, const qn_buffer *text, qn_error *err) {
    enum { PIECE = 1 << 16 }; /* expat copies what it is given. */
    xml_reader reader = {.file = file, .parser = XML_ParserCreate(NULL)};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    bool ok = true;
    for (size_t done = 0; ok && done < text->size; done += PIECE) {
        size_t left = text->size - done;
        ok = XML_Parse(reader.parser, text->bytes + done, left < PIECE ? (int)left : PIECE,
                       left <= PIECE) == XML_STATUS_OK;
    }
    int32_t line = (int32_t)XML_GetCurrentLineNumber(reader.parser);
    if (reader.too_deep) {
        qn_fail(err, file->path.text, line, "nested deeper than the limit of %d", QN_MAX_NESTING);
    } else if (!ok) {
        qn_fail(err, file->path.text, line, "not valid XML: %s",
                XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    for (; reader.depth > 0; reader.depth--) {
        json_decref(reader.open[reader.depth].node);
    }
    XML_ParserFree(reader.parser);
    return ok;
}
