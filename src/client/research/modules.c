#include "client/modules.h"

#include "client/crafting_panel.h"
#include "client/research/lab_hud.h"
#include "client/research/tech_panel.h"

// The crafting panel, for the recipes of the machine that opened it.
typedef struct {
    Module module;
    CraftingPanel crafting;
} Fabricator;

static void release_fabricator(Module *self) {
    crafting_panel_free(&((Fabricator *)self)->crafting);
}

static bool run_fabricator(Module *self, const Playhouse *house) {
    CraftingPanel *crafting = &((Fabricator *)self)->crafting;
    EntityRef machine = sim_find(house->connection->sim, self->terminal);
    crafting->machine = machine.slot ? machine.slot->archetype : 0;
    if (machine.slot && crafting_panel_run(crafting, house->display, house->connection))
        return true;
    release_fabricator(self);
    return false;
}

void research_modules_add(Modules *modules) {
    Fabricator *fabricator = NEW(Fabricator);
    fabricator->module = (Module){.run = run_fabricator,
                                  .release = release_fabricator,
                                  .panel = "fabricator",
                                  .typed_into = true};
    VEC_PUSH(modules, &fabricator->module);
    VEC_PUSH(modules, tech_panel_create());
    VEC_PUSH(modules, lab_hud_create());
}
