// How items join the simulation: being made with their holder, outliving it, and opening doors.
#include "rules/hands/hands.h"

DEFINE_FIELDS(Guise, guise, GUISE_FIELDS, .sprite = 0);
DEFINE_FIELDS(Tool, tool, TOOL_FIELDS, .speed = 2);
DEFINE_FIELDS(Card, card, CARD_FIELDS, .access = {0});
DEFINE_FIELDS(CardReader, reader, READER_FIELDS, .all = {0});
DEFINE_FIELDS(Pass, pass, PASS_FIELDS, .suspended = false);

static void fill_container(Sim *sim, EntityRef holder) {
    const Container *container = container_of(sim->entities, holder);
    // A box that starts with a box of its own kind must end somewhere.
    if (!container || sim->filling == NESTING_DEPTH_LIMIT / 2)
        return;
    NameList wanted = container->starts_with;
    Vec3 position = place_of(sim->entities, holder)->position;
    sim->filling++;
    for (uint32_t i = 0; i < wanted.count; i++) {
        EntityRef made = sim_spawn(sim, wanted.items[i], (Place){.position = position}, NULL);
        const Item *item = item_of(sim->entities, made);
        bool worn = item && item->wear && hands_of(sim->entities, holder) &&
                    items_move(sim, made, 0, holder, wear_slot(item->wear), &(Error){""});
        if (item && !worn)
            items_stow(sim, made, holder, &(Error){""});
    }
    sim->filling--;
}

// Nothing is lost with its holder.
static void let_go(Sim *sim, EntityRef entity) {
    Vec3 position = items_position(sim, entity);
    items_tip_out(sim, entity, position, vec3(0, 0, 0));
    items_take_out(sim, entity);
}

static void give(Sim *sim, const Task *task, EntityRef actor, Vec3 near) {
    Vec3 position = actor.slot ? place_of(sim->entities, actor)->position : near;
    items_make(sim, task->gives, task->amount, (NameList){0}, actor, position);
}

bool items_grant(const Sim *sim, EntityRef item, NameId access) {
    const Card *card = card_of(sim->entities, item);
    return card && name_list_has(&card->access, access);
}

bool items_entitle(const Sim *sim, EntityRef person, NameId access) {
    return items_grant(sim, hands_held(sim, person), access) ||
           items_grant(sim, items_in_slot(sim, person.id, wear_slot(WEAR_CARD)), access);
}

static bool card_opens(const Sim *sim, EntityRef item, const CardReader *reader) {
    const Card *card = card_of(sim->entities, item);
    bool all = true, any = !reader->any.count;
    for (uint32_t i = 0; i < reader->all.count; i++)
        all &= card && name_list_has(&card->access, reader->all.items[i]);
    for (uint32_t i = 0; i < reader->any.count; i++)
        any |= card && name_list_has(&card->access, reader->any.items[i]);
    return all && any;
}

bool items_admit(const Sim *sim, EntityRef entity, EntityRef actor) {
    const CardReader *reader = reader_of(sim->entities, entity);
    if (!reader || !actor.slot)
        return true;
    const Pass *pass = pass_of(sim->entities, actor);
    for (uint64_t i = 0; pass && i < pass->doors.count; i++)
        if (pass->doors.items[i] == entity.id)
            return true;
    if (pass && pass->suspended)
        return card_opens(sim, (EntityRef){0}, reader);
    return card_opens(sim, hands_held(sim, actor), reader) ||
           card_opens(sim, items_in_slot(sim, actor.id, wear_slot(WEAR_CARD)), reader);
}

static bool is_secured(const Sim *sim, EntityRef entity, EntityRef actor) {
    (void)actor;
    const CardReader *reader = reader_of(sim->entities, entity);
    return reader && (reader->all.count || reader->any.count);
}

static bool is_within(const Sim *sim, EntityRef entity, EntityRef actor) {
    return actor.id != entity.id && items_within(sim, actor, entity.id);
}

static bool read_item_name(const Sim *sim, const char *text, NameId *archetype, NameList *modifiers,
                           Error *error) {
    size_t size = strcspn(text, "+");
    if (!content_require(sim->content, KIND_ARCHETYPE, (Slice){text, size}, archetype, error))
        return false;
    const Item *defaults = items_defaults(sim, *archetype);
    if (!defaults)
        return error_set(error, "\"%.*s\" is not an item", (int)size, text);
    *modifiers = defaults->modifiers;
    for (NameId modifier = 0; text[size];) {
        text += size + 1;
        size = strcspn(text, "+");
        if (!content_require(sim->content, KIND_MODIFIER, (Slice){text, size}, &modifier, error))
            return false;
        if (name_list_has(modifiers, modifier))
            continue;
        if (modifiers->count == NAME_LIST_LIMIT)
            return error_set(error, "more than the limit of %d modifiers", NAME_LIST_LIMIT);
        modifiers->items[modifiers->count++] = modifier;
    }
    return true;
}

static bool apply_give(Sim *sim, const Give *gift, EntityId *result, Error *error) {
    EntityRef holder;
    NameId archetype = 0;
    NameList modifiers;
    if (!sim_require(sim, gift->entity, &holder, error) ||
        !read_item_name(sim, gift->item.bytes, &archetype, &modifiers, error))
        return false;
    int32_t room = items_room(sim, holder, archetype, modifiers);
    if (room < gift->amount)
        return error_set(error, "there is room for %d of those, not %d", room, gift->amount);
    items_make(sim, archetype, gift->amount, modifiers, holder, items_position(sim, holder));
    *result = holder.id;
    return true;
}
DEFINE_COMMAND(Give, give, GIVE_FIELDS, .amount = 1);

const Family items_family = {
    .components =
        (const FieldTable *const[]){&item_fields, &container_fields, &card_fields, &reader_fields,
                                    &guise_fields, &tool_fields, &pass_fields, NULL},
    .commands = (const CommandType *const[]){&give_command, NULL},
    .conditions = (const ConditionType[]){{"admitted", items_admit, true},
                                          {"secured", is_secured, false},
                                          {"within", is_within, false},
                                          {0}},
    .spawned = fill_container,
    .removing = let_go,
    .give = give,
};
