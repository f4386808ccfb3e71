// Laying and cutting runs of conduit.
#include "rules/conduits/networks.h"

DEFINE_FIELDS(Port, port, PORT_FIELDS, .conduit = 0);
DEFINE_FIELDS(Junction, junction, JUNCTION_FIELDS, .open = false);

static bool find_run(const Sim *sim, NameId conduit, Int3 from, Int3 to, Cells *run, Error *error) {
    *run = (Cells){int3_min(from, to), int3_max(from, to)};
    if (!conduit)
        return error_set(error, "the conduit has no name");
    if (!sim_check_cell(sim, from, error) || !sim_check_cell(sim, to, error))
        return false;
    if ((from.x != to.x) + (from.y != to.y) + (from.z != to.z) > 1)
        return error_set(error, "a run is straight: its ends may differ in one of X, Y and Z only");
    return cells_volume(*run) <= RUN_LIMIT ||
           error_set(error, "a run is at most %d blocks long", RUN_LIMIT);
}

static bool apply_lay(Sim *sim, const Lay *lay, EntityId *result, Error *error) {
    *result = 0;
    Cells run;
    if (!find_run(sim, lay->conduit, lay->from, lay->to, &run, error))
        return false;
    BOX_EACH (cell, run)
        piece_lay(sim->grid, cell, lay->conduit);
    return true;
}
DEFINE_COMMAND(Lay, lay, RUN_FIELDS, .conduit = 0);

static bool apply_cut(Sim *sim, const Cut *cut, EntityId *result, Error *error) {
    *result = 0;
    Cells run;
    if (!find_run(sim, cut->conduit, cut->from, cut->to, &run, error))
        return false;
    bool any = false;
    BOX_EACH (cell, run) {
        Spot spot = {cell, sim->content->conduits[cut->conduit].lane};
        if (piece_conduit(sim->grid, spot) == cut->conduit) {
            piece_remove(sim->grid, spot);
            any = true;
        }
    }
    return any || error_set(error, "there is no %s there",
                            content_name(sim->content, KIND_CONDUIT, cut->conduit));
}
DEFINE_COMMAND(Cut, cut, RUN_FIELDS, .conduit = 0);

const Family conduits_family = {
    .components = (const FieldTable *const[]){&port_fields, &junction_fields, NULL},
    .commands = (const CommandType *const[]){&lay_command, &cut_command, NULL},
    .changed = ports_note,
    .removing = ports_forget,
    .settle = networks_settle,
    .destroy = networks_destroy,
};
