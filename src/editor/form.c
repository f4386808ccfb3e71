#include "editor/form.h"

#include "base/json_edit.h"

#include <stdio.h>

#define RESET ((SmallLook){"↺", "Go back to what it inherits", .lit = true})
#define LEAVE_OUT ((SmallLook){.label = "×", .help = "Leave it out"})

// A control returns a new value for its field, or NULL. `value` may be of any type, since people
// write files by hand.
typedef struct {
    Form *form;
    const Field *field;
    Json *value;
    bool own;
} Control;

// What is no number is kept as text, for the loader to name.
static Json *typed_number(const char *typed) {
    double number = 0;
    return text_to_real(text_trim(slice_of(typed)), &number, &(Error){""})
               ? json_real(number)
               : json_object_new_string(typed);
}

static Json *number_entry(Control control, Rect rect, const char *name, Json *value) {
    const char *typed =
        form_entry(control.form, rect, name, (SmallLook){json_words(value), .dim = !control.own});
    return typed ? typed_number(typed) : NULL;
}

static Json *bool_control(Control control, Rect rect) {
    bool on = json_object_get_boolean(control.value);
    rect.width = 2.5F * FORM_ROW;
    return form_button(control.form, rect,
                       (SmallLook){on ? "✓ yes" : "no", .lit = on, .dim = !control.own && !on})
               ? json_object_new_boolean(!on)
               : NULL;
}

static Json *three_control(Control control, Rect rect) {
    const Field *field = control.field;
    if (field->type == FIELD_INT3 && field->min >= -1 && field->max > 0 && field->max <= 255) {
        uint8_t rgb[AXIS_COUNT];
        for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
            double share = json_object_get_int(json_item(control.value, axis)) / field->max;
            rgb[axis] = (uint8_t)(CLAMP(share, 0, 1) * 255);
        }
        form_swatch(control.form, cut_right(&rect, 14, FORM_GAP),
                    (Pixel){rgb[0], rgb[1], rgb[2], 255});
    }
    float width = (rect.width - 2 * FORM_GAP) / AXIS_COUNT;
    Json *changed = NULL;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        Json *number = number_entry(control, cut_left(&rect, width, FORM_GAP), &"xyz"[axis],
                                    json_item(control.value, axis));
        if (!number)
            continue;
        changed = json_object_new_array();
        for (Axis other = 0; other < AXIS_COUNT; other++) {
            Json *item = other == axis ? number : json_copy(json_item(control.value, other));
            json_object_array_add(changed, item ? item : json_real(0));
        }
    }
    return changed;
}

static Json *counts_control(Control control, Rect rect) {
    char shown[NAME_LIST_LIMIT * 22] = "";
    for (size_t i = 0; i < json_count(control.value); i++)
        snprintf(shown + strlen(shown), sizeof shown - strlen(shown), "%s%s", i ? " " : "",
                 json_words(json_item(control.value, i)));
    const char *typed = form_entry(control.form, rect, "", (SmallLook){shown, .dim = !control.own});
    if (!typed)
        return NULL;
    Json *list = json_object_new_array();
    char *words = string_copy(typed);
    for (const char *word = strtok(words, " ,"); word; word = strtok(NULL, " ,"))
        json_object_array_add(list, typed_number(word));
    free(words);
    return list;
}

static Json *name_control(Control control, Rect rect) {
    const Field *field = control.field;
    const Content *content = form_content(control.form);
    NameKind kind = field->type == FIELD_NAME ? (NameKind)field->kind : KIND_COUNT;
    const char *name = json_words(control.value), *slash = strchr(name, '/');
    // An asset's folder goes without saying.
    bool asset = kind == KIND_SPRITE || (kind >= KIND_MODEL && kind < KIND_COUNT);
    const char *label = !*name ? "(none)" : asset && slash ? slash + 1 : name;
    uint16_t picture = picture_of_name(content, kind, name);
    const char *picked =
        form_picker(control.form, picture ? form_heighten(control.form, rect) : rect, "",
                    (SmallLook){label, .left = true, .dim = !control.own, .picture = picture});
    if (form_opens(control.form, field->name, false)) {
        for (size_t i = 0; kind == KIND_COUNT && field->choices[i]; i++)
            form_offer(control.form, field->choices[i], NULL, 0);
        if (kind < KIND_COUNT) {
            form_offer(control.form, content_name(content, kind, 0), NULL, 0);
            form_offer_names(control.form, kind);
        }
    }
    return picked ? json_object_new_string(picked) : NULL;
}

// A list of words, one to a row. `kind` is KIND_COUNT if they have no pictures.
static Json *words_control(Control control, Rect rect, NameKind kind, bool negatable) {
    Form *form = control.form;
    Json *changed = NULL;
    for (size_t i = 0; i < json_count(control.value); i++, rect = form_continued(form)) {
        const char *word = json_words(json_item(control.value, i));
        bool negated = negatable && *word == '!';
        uint16_t picture = picture_of_name(form_content(form), kind, word);
        rect = picture ? form_heighten(form, rect) : rect;
        Rect cross = cut_right(&rect, FORM_ROW, 0);
        if (negatable && form_button(form, cut_left(&rect, 32, FORM_GAP),
                                     (SmallLook){"not", "Whether it must not hold", .lit = negated,
                                                 .dim = !negated})) {
            char *turned = string_format("%s%s", negated ? "" : "!", word + negated);
            changed = json_as_list(control.value);
            json_object_array_put_idx(changed, i, json_object_new_string(turned));
            free(turned);
        }
        form_button(
            form, rect,
            (SmallLook){word + negated, .left = true, .dim = !control.own, .picture = picture});
        if (form_button(form, cross, (SmallLook){"×", "Take it off the list", .bare = true})) {
            changed = json_as_list(control.value);
            json_object_array_del_idx(changed, i, 1);
        }
    }
    const char *picked = form_picker(form, rect, "", (SmallLook){"+ add", .dim = true});
    if (picked && !changed) {
        changed = json_as_list(control.value);
        json_object_array_add(changed, json_object_new_string(picked));
    }
    return changed;
}

static Json *amounts_control(Control control, Rect rect) {
    const Names *names = &form_content(control.form)->names[control.field->kind];
    Json *changed = NULL;
    for (NameId id = 1; id < names_count(names); id++) {
        const char *name = names_text(names, id);
        Rect row = id == 1 ? rect : form_continued(control.form);
        form_button(control.form, cut_left(&row, row.width / 2, 0),
                    (SmallLook){name, .left = true, .bare = true, .disabled = true});
        Json *amount = number_entry(control, row, name, json_member(control.value, name));
        if (amount) {
            changed = json_object_is_type(control.value, json_type_object)
                          ? json_copy(control.value)
                          : json_object_new_object();
            json_set(changed, name, amount);
        }
    }
    return changed;
}

static Json *any_control(Control control, Rect rect) {
    const Field *field = control.field;
    switch (field->type) {
    case FIELD_BOOL:
        return bool_control(control, rect);
    case FIELD_INT:
    case FIELD_COUNT:
    case FIELD_ENTITY:
    case FIELD_REAL:
        return number_entry(control, rect, "", control.value);
    case FIELD_COUNTS:
        return counts_control(control, rect);
    case FIELD_INT3:
    case FIELD_VEC3:
        return three_control(control, rect);
    case FIELD_CHOICE:
    case FIELD_NAME:
        return name_control(control, rect);
    case FIELD_NAMES: {
        Json *changed = words_control(control, rect, (NameKind)field->kind, false);
        if (form_opens(control.form, field->name, false))
            form_offer_names(control.form, (NameKind)field->kind);
        return changed;
    }
    case FIELD_AMOUNTS:
        return amounts_control(control, rect);
    case FIELD_TEXT:
    case FIELD_SLICE:
        break;
    }
    const char *typed = form_entry(control.form, rect, "",
                                   (SmallLook){json_words(control.value), .dim = !control.own});
    return typed ? json_object_new_string(typed) : NULL;
}

static bool would_load(const Form *form, const FieldTable *table, const Field *field, Json *value,
                       Error *error) {
    Record record;
    memcpy(&record, table->defaults, table->size);
    Json *object = json_object_new_object();
    json_object_object_add(object, field->name, json_object_get(value));
    bool ok =
        fields_from_json(table, &record, object, form_content(form)->names, NULL, NULL, error);
    json_object_put(object);
    return ok;
}

static Json *value_in(const Form *form, const FieldTable *table, const Field *field,
                      const void *record) {
    Json *object =
             fields_to_json(table, record ? record : table->defaults,
                            (FieldMask)1 << (field - table->fields), form_content(form)->names),
         *value = json_object_get(json_get(object, field->name));
    json_object_put(object);
    return value;
}

static bool form_field(Form *form, const FieldTable *table, const Field *field, Json *overrides,
                       const void *inherited, SmallLook reset) {
    FormScope outer = form_enter(form, field->name);
    Json *own = json_member(overrides, field->name);
    Control control = {form, field,
                       own ? json_object_get(own) : value_in(form, table, field, inherited), own};
    char help[256];
    bool ranged = field->min < field->max && field->max < 1e9;
    snprintf(help, sizeof help, ranged ? "%s (%.10g to %.10g)" : "%s", field->doc, field->min,
             field->max);
    Json *wanted = any_control(control, form_labelled(form, field->name, help, own));
    Error error;
    if (own && !would_load(form, table, field, own, &error))
        form_note(form, error.message, FORM_COLOR_BAD);
    bool resets = own && form_end_button(form, reset),
         sets = wanted && would_load(form, table, field, wanted, &error);
    if (resets || sets)
        json_set(overrides, field->name, resets ? NULL : json_object_get(wanted));
    else if (wanted)
        form_refuse(form, error.message);
    json_object_put(wanted);
    json_object_put(control.value);
    form_leave(form, outer);
    return resets || sets;
}

bool form_fields(Form *form, const FieldTable *table, FieldMask shown, Json *overrides,
                 const void *inherited) {
    bool changed = false;
    for (uint32_t i = 0; i < table->count; i++)
        if (shown >> i & 1)
            changed |= form_field(form, table, &table->fields[i], overrides, inherited, RESET);
    return changed;
}

static bool given_fields(Form *form, const FieldTable *table, Json *overrides) {
    bool changed = false;
    for (const Field *field = table->fields; field && field < table->fields + table->count; field++)
        if (json_member(overrides, field->name))
            changed |= form_field(form, table, field, overrides, NULL, LEAVE_OUT);
    return changed;
}

bool form_given_fields(Form *form, const FieldTable *const *tables, Json *overrides,
                       const char *label) {
    bool changed = false;
    for (size_t i = 0; tables[i]; i++)
        changed |= given_fields(form, tables[i], overrides);
    const char *picked =
        form_picker(form, form_continued(form), label, (SmallLook){label, .dim = true});
    bool opens = form_opens(form, "Add", false);
    for (; *tables && (picked || opens); tables++) {
        for (uint32_t i = 0; i < (*tables)->count; i++) {
            const Field *field = &(*tables)->fields[i];
            if (opens && !json_member(overrides, field->name))
                form_offer(form, field->name, NULL, 0);
            if (picked && strcmp(picked, field->name) == 0)
                json_set(overrides, picked, value_in(form, *tables, field, NULL));
        }
    }
    return changed || picked;
}

bool form_words(Form *form, Json *overrides, const char *key, const char *help, bool negatable) {
    FormScope outer = form_enter(form, key);
    Json *list = json_member(overrides, key);
    Json *changed = words_control((Control){form, NULL, list, true},
                                  form_labelled(form, key, help, list), KIND_COUNT, negatable);
    if (changed)
        json_set(overrides, key, json_count(changed) ? json_object_get(changed) : NULL);
    json_object_put(changed);
    form_leave(form, outer);
    return changed;
}

// With `inherited`, an object that says nothing is left out.
static bool component_fields(Form *form, const FieldTable *table, Json *overrides,
                             const void *inherited) {
    Json *own = json_object_to_edit(overrides, table->name);
    FormScope outer = form_enter(form, table->name);
    bool changed = form_fields(form, table, fields_all(table), own, inherited);
    if (!table->count)
        form_note(form, "It has no fields: being there is what counts.", FORM_COLOR_FAINT);
    form_leave(form, outer);
    if (changed)
        json_set(overrides, table->name,
                 inherited && !json_object_object_length(own) ? NULL : json_object_get(own));
    json_object_put(own);
    return changed;
}

static bool component(Form *form, const FieldTable *table, Json *overrides, const void *inherited) {
    bool named = json_key(overrides, table->name), own = json_member(overrides, table->name);
    if (named && !own) {
        Rect rect = form_labelled(form, table->name, "It is taken away", true);
        bool back = form_button(form, rect, (SmallLook){"Taken away: put it back", .dim = true});
        if (back)
            json_set(overrides, table->name, NULL);
        return back;
    }
    char label[128];
    snprintf(label, sizeof label, "%s%s", table->name,
             !inherited ? "  • added"
             : own      ? "  • changed"
                        : "");
    bool open = false;
    Rect end = form_fold(form, table->name, label, 1, &open);
    if (form_button(form, end, (SmallLook){"×", "Take this component away", .bare = true})) {
        json_set(overrides, table->name, NULL);
        if (inherited)
            json_object_object_add(overrides, table->name, NULL);
        return true;
    }
    return open && component_fields(form, table, overrides, inherited);
}

static bool add_component(Form *form, Json *overrides, const Patch *inherited, const char *label) {
    const Schema *schema = &form_content(form)->schema;
    const char *picked = form_picker(form, form_row(form), label, (SmallLook){label, .dim = true});
    if (picked) {
        json_set(overrides, picked, json_object_new_object());
        form_unfold(form, picked);
    }
    if (form_opens(form, "Component", false)) {
        for (ComponentId id = 0; id < schema->component_count; id++) {
            const PatchPart *part = patch_find(inherited, id);
            if (!(part && part->values) && !json_member(overrides, schema->components[id]->name))
                form_offer(form, schema->components[id]->name, NULL, 0);
        }
    }
    return picked;
}

bool form_components(Form *form, Json *overrides, const Patch *inherited) {
    const Schema *schema = &form_content(form)->schema;
    bool changed = false;
    for (ComponentId id = 0; id < schema->component_count; id++) {
        const PatchPart *part = patch_find(inherited, id);
        const void *values = part ? part->values : NULL;
        if (values || json_key(overrides, schema->components[id]->name))
            changed |= component(form, schema->components[id], overrides, values);
    }
    return add_component(form, overrides, inherited, "+ Add a component") || changed;
}

bool form_patch(Form *form, Json *overrides) {
    const Schema *schema = &form_content(form)->schema;
    bool changed = false;
    for (ComponentId id = 0; id < schema->component_count; id++) {
        const FieldTable *table = schema->components[id];
        if (!json_key(overrides, table->name))
            continue;
        Json *own = json_member(overrides, table->name);
        FormScope outer = form_enter(form, table->name);
        Rect rect = form_labelled(form, own ? "set" : "take away", "Writes to a component", true);
        form_button(form, rect, (SmallLook){table->name, .left = true, .bare = true, .lit = true});
        bool drops = form_end_button(form, LEAVE_OUT);
        if (drops)
            json_set(overrides, table->name, NULL);
        else if (json_object_is_type(own, json_type_object) && table->count)
            changed |= form_given_fields(form, (const FieldTable *[]){table, NULL}, own, "+ field");
        changed |= drops;
        form_leave(form, outer);
    }
    return add_component(form, overrides, &(Patch){0}, "+ Set a component's fields") || changed;
}
