#include "client/modules.h"

#include "rules/hands/terminals.h"

void modules_create(Modules *modules) {
    staff_modules_add(modules); // first, so that a vote shows over a summary
    body_modules_add(modules);
    arms_modules_add(modules);
    research_modules_add(modules);
    mission_modules_add(modules); // before the shift, whose key it takes on a mission
    shift_modules_add(modules);
    plot_modules_add(modules);
    voice_modules_add(modules);
    service_modules_add(modules);
    learning_modules_add(modules);
    vehicle_modules_add(modules);
    water_modules_add(modules);
    foe_modules_add(modules);
    story_modules_add(modules);
}

void modules_free(Modules *modules) {
    VEC_EACH (module, modules) {
        if ((*module)->release)
            (*module)->release(*module);
        free(*module);
    }
    VEC_FREE(modules);
}

static void hear(Module *module, const Playhouse *house, const Tiding *tiding) {
    const Opened *opened = tiding->type == &opened_fields ? (const Opened *)&tiding->record : NULL;
    if (opened && module->panel && text_is(slice_of(opened->panel.bytes), module->panel)) {
        module->open = true;
        module->terminal = opened->terminal;
    }
    if (module->hear)
        module->hear(module, house, tiding->type, &tiding->record);
}

void modules_hear(const Modules *modules, const Playhouse *house) {
    VEC_EACH (tiding, &house->connection->news)
        VEC_EACH (module, modules)
            hear(*module, house, tiding);
    tidings_clear(&house->connection->news);
}

bool modules_press(const Modules *modules, const Playhouse *house, const InputEvent *event,
                   Action action) {
    VEC_EACH (module, modules)
        if ((*module)->press && (*module)->press(*module, house, event, action))
            return true;
    return false;
}

Module *modules_open(const Modules *modules) {
    VEC_EACH (module, modules)
        if ((*module)->open)
            return *module;
    return NULL;
}
