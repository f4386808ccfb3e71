// One round of power. On each network, consumers on the cable itself come first, then the loads of
// controllers, then their batteries, and then storage. Generators give before storage does.
#include "rules/power/supply.h"

#include "sim/machine.h"

#include "sim/ground.h"

// How far above a solar panel a block still shades it.
enum { SHADOW_REACH = 64 };

typedef enum { CLAIM_LOAD, CLAIM_RECHARGE, CLAIM_STORAGE, CLAIM_SURPLUS, CLAIM_COUNT } Claim;

// Joules to be shared out in proportion to parts that add up to `whole`.
typedef struct {
    int64_t joules, whole;
} Pot;

// One network of cable.
typedef struct {
    Mesh *mesh;
    Pot generated, stored; // `whole` is what they could give
    int64_t taken;
    bool alive;
    Pot claims[CLAIM_COUNT]; // `whole` is what is asked for
} Line;

// In all of these, a line or a controller is its index plus one, or 0 for none.
typedef struct {
    EntityRef entity;
    uint32_t line;
    int64_t joules;
} Source;
typedef VEC(Source) Sources;

typedef struct {
    EntityRef entity;
    Vec3 position;
    uint32_t line, next; // the next of the same area
    int64_t watts[CIRCUIT_COUNT];
    int64_t load, recharge; // the joules that it asks for
    bool live[CIRCUIT_COUNT];
} Board;

typedef struct {
    EntityId id;
    uint32_t board;
    Circuit circuit;
    Told told;
    bool fed;
} Consumer;

typedef struct Supply {
    VEC(Line) lines;
    Sources generators, outputs, intakes;
    VEC(Board) boards;
    VEC(uint32_t) by_area;
    VEC(Consumer) consumers;
} Supply;

void supply_destroy(Sim *sim) {
    Supply *supply = sim->supply;
    if (!supply)
        return;
    VEC_FREE(&supply->lines);
    VEC_FREE(&supply->generators);
    VEC_FREE(&supply->outputs);
    VEC_FREE(&supply->intakes);
    VEC_FREE(&supply->boards);
    VEC_FREE(&supply->by_area);
    VEC_FREE(&supply->consumers);
    free(supply);
}

static int64_t joules_of(int64_t watts) {
    return (watts + ROUNDS_PER_SECOND - 1) / ROUNDS_PER_SECOND;
}

static int64_t take_part(Pot *pot, int64_t part) {
    __extension__ typedef __int128 Wide;
    int64_t joules = pot->whole ? (int64_t)((Wide)pot->joules * part / pot->whole) : 0;
    pot->joules -= joules;
    pot->whole -= part;
    return joules;
}

static uint32_t line_under(Sim *sim, Int3 cell) {
    Mesh *mesh = conduits_under(sim, cell, MEDIUM_POWER).mesh;
    if (mesh && !mesh->tally) {
        VEC_PUSH(&sim->supply->lines, (Line){.mesh = mesh});
        mesh->tally = (uint32_t)sim->supply->lines.count;
    }
    return mesh ? mesh->tally : 0;
}

// With no network, what is added to it goes nowhere.
static Line *line_of(Supply *supply, uint32_t line, Line *nowhere) {
    return line ? &supply->lines.items[line - 1] : nowhere;
}

static bool sees_sky(const Sim *sim, Int3 cell) {
    bool clear = ground_sun(ground_hour(sim, (double)sim->state.tick)).y > 0;
    int32_t top = MIN(sim->grid->bounds.max.y, cell.y + SHADOW_REACH);
    for (; clear && cell.y <= top; cell.y++)
        clear = !grid_opaque(sim->grid, cell);
    return clear;
}

static void list_generators(Sim *sim, Supply *supply) {
    for (Cursor each = entities_with(sim->entities, &generator_fields); cursor_next(&each);) {
        const Generator *generator = generator_of(sim->entities, each.entity);
        Int3 cell = sim_cell(sim, each.entity);
        bool runs = generator->on && each.entity.slot->space_handle &&
                    (!generator->solar || sees_sky(sim, cell));
        Source source = {each.entity, runs ? line_under(sim, cell) : 0, 0};
        source.joules = source.line ? generator->watts / ROUNDS_PER_SECOND : 0;
        if (generator->refuel)
            source.joules = MIN(source.joules, (int64_t)generator->fuel);
        line_of(supply, source.line, &(Line){0})->generated.whole += source.joules;
        VEC_PUSH(&supply->generators, source);
    }
}

static int64_t recharge_of(const Battery *battery) {
    int64_t room = battery ? (int64_t)battery->capacity - (int64_t)battery->charge : 0;
    return room > 0 ? MIN(room, battery->recharge / ROUNDS_PER_SECOND) : 0;
}

static void list_storage(Sim *sim, Supply *supply) {
    for (Cursor each = entities_with(sim->entities, &battery_fields); cursor_next(&each);) {
        const Battery *battery = battery_of(sim->entities, each.entity);
        if (controller_of(sim->entities, each.entity) || !each.entity.slot->space_handle)
            continue;
        Int3 cell = sim_cell(sim, each.entity);
        Source output = {each.entity, line_under(sim, cell),
                         MIN((int64_t)battery->charge, battery->supply / ROUNDS_PER_SECOND)};
        line_of(supply, output.line, &(Line){0})->stored.whole += output.joules;
        VEC_PUSH(&supply->outputs, output);
        VEC_PUSH(&supply->intakes,
                 (Source){each.entity, line_under(sim, int3_add(cell, battery->intake)),
                          recharge_of(battery)});
    }
}

static void add_board(Sim *sim, Supply *supply, EntityRef entity) {
    const Controller *controller = controller_of(sim->entities, entity);
    Int3 cell = sim_cell(sim, entity);
    NameId area = 0;
    if (!controller->area.bytes[0])
        area = grid_area_value(sim->grid, cell);
    else if (!names_find(&sim->grid->areas, slice_of(controller->area.bytes), &area))
        area = names_count(&sim->grid->areas); // where no consumer is
    VEC_PUSH(&supply->boards, (Board){.entity = entity,
                                      .position = place_of(sim->entities, entity)->position,
                                      .line = controller->endless ? 0 : line_under(sim, cell),
                                      .next = supply->by_area.items[area]});
    supply->by_area.items[area] = (uint32_t)supply->boards.count;
}

// The nearest, though a real one comes before one that is endless.
static uint32_t board_for(const Sim *sim, const Supply *supply, Vec3 position) {
    CellValue area = grid_area_value(sim->grid, vec3_cell(position));
    uint32_t first = supply->by_area.items[area], best = 0;
    if (area && first && !supply->boards.items[first - 1].next)
        return first;
    double nearest = INFINITY;
    for (uint32_t at = first; at; at = supply->boards.items[at - 1].next) {
        const Board *board = &supply->boards.items[at - 1];
        const Controller *controller = controller_of(sim->entities, board->entity);
        double distance = vec3_distance(board->position, position);
        double rank = distance + (controller->endless ? 4.0 * COORDINATE_LIMIT : 0);
        if ((area || distance <= controller->reach) && rank <= nearest) {
            nearest = rank;
            best = at;
        }
    }
    return best;
}

static void add_consumer(Sim *sim, Supply *supply, EntityRef entity) {
    const Power *power = power_of(sim->entities, entity);
    if (power->forced || !entity.slot->space_handle)
        return;
    Vec3 position = place_of(sim->entities, entity)->position;
    Consumer consumer = {entity.id, board_for(sim, supply, position), (Circuit)power->circuit,
                         (Told)power->told, false};
    uint32_t cable = consumer.board ? 0 : line_under(sim, vec3_cell(position));
    if (consumer.board) {
        supply->boards.items[consumer.board - 1].watts[consumer.circuit] += power->watts;
    } else if (cable) {
        Line *line = &supply->lines.items[cable - 1];
        int64_t joules = joules_of(power->watts), all = line->generated.whole + line->stored.whole;
        consumer.fed = all > 0 && line->taken + joules <= all;
        line->taken += consumer.fed ? joules : 0;
    } else if (consumer.told == TOLD_NOTHING) {
        return; // it has never been on the grid
    }
    VEC_PUSH(&supply->consumers, consumer);
}

static Supply *survey(Sim *sim) {
    if (!sim->supply)
        sim->supply = NEW(Supply);
    Supply *supply = sim->supply;
    supply->lines.count = supply->generators.count = supply->outputs.count = 0;
    supply->intakes.count = supply->boards.count = supply->consumers.count = 0;
    size_t areas = names_count(&sim->grid->areas) + 1;
    VEC_RESERVE(&supply->by_area, areas);
    memset(supply->by_area.items, 0, areas * sizeof *supply->by_area.items);
    list_generators(sim, supply);
    list_storage(sim, supply);
    for (Cursor each = entities_with(sim->entities, &controller_fields); cursor_next(&each);)
        add_board(sim, supply, each.entity);
    for (Cursor each = entities_with(sim->entities, &power_fields); cursor_next(&each);)
        add_consumer(sim, supply, each.entity);
    VEC_EACH (line, &supply->lines)
        line->mesh->tally = 0;
    return supply;
}

static int64_t live_watts(const Board *board) {
    int64_t watts = 0;
    for (Circuit circuit = 0; circuit < CIRCUIT_COUNT; circuit++)
        watts += board->live[circuit] ? board->watts[circuit] : 0;
    return watts;
}

static void make_claims(const Sim *sim, Supply *supply) {
    VEC_EACH (board, &supply->boards) {
        const Controller *controller = controller_of(sim->entities, board->entity);
        board->live[CIRCUIT_EQUIPMENT] = !controller->equipment_off && !controller->tripped;
        board->live[CIRCUIT_LIGHTING] = !controller->lighting_off && !controller->tripped;
        board->live[CIRCUIT_LIFE] = !controller->life_off;
        board->load = joules_of(live_watts(board));
        board->recharge = recharge_of(battery_of(sim->entities, board->entity));
        Line *line = line_of(supply, board->line, &(Line){0});
        line->claims[CLAIM_LOAD].whole += board->load;
        line->claims[CLAIM_RECHARGE].whole += board->recharge;
    }
    // Storage that feeds the network that charges it would only be charging itself.
    for (size_t i = 0; i < supply->intakes.count; i++) {
        const Source *intake = &supply->intakes.items[i];
        Claim claim = intake->line == supply->outputs.items[i].line ? CLAIM_SURPLUS : CLAIM_STORAGE;
        line_of(supply, intake->line, &(Line){0})->claims[claim].whole += intake->joules;
    }
    VEC_EACH (line, &supply->lines) {
        line->alive = line->generated.whole + line->stored.whole > 0;
        for (Claim claim = 0; claim < CLAIM_COUNT; claim++) {
            int64_t all = line->generated.whole + (claim == CLAIM_SURPLUS ? 0 : line->stored.whole);
            line->claims[claim].joules = CLAMP(all - line->taken, 0, line->claims[claim].whole);
            line->taken += line->claims[claim].joules;
        }
        line->generated.joules = MIN(line->taken, line->generated.whole);
        line->stored.joules = line->taken - line->generated.joules;
    }
}

static void charge(Sim *sim, EntityRef entity, int64_t joules) {
    const Battery *was = battery_of(sim->entities, entity);
    if (!was)
        return;
    int64_t capacity = (int64_t)was->capacity,
            now = CLAMP((int64_t)was->charge + joules, 0, capacity);
    int32_t percent = capacity ? (int32_t)((now * 100 + capacity / 2) / capacity) : 0;
    if ((uint64_t)now == was->charge && percent == was->percent)
        return;
    Battery *battery = battery_edit(sim->entities, entity);
    battery->charge = (uint64_t)now;
    battery->percent = percent;
}

static void shed(const Controller *controller, const Battery *battery, int64_t got, Board *board) {
    const bool was_live[CIRCUIT_COUNT] = {controller->equipment, controller->lighting,
                                          controller->life};
    int64_t stored = battery ? (int64_t)battery->charge : 0,
            capacity = battery ? (int64_t)battery->capacity : 0;
    for (Circuit circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        int32_t needed =
            controller->shed.on[circuit] + (was_live[circuit] ? 0 : controller->margin);
        board->live[circuit] &= stored > 0 && stored * 100 >= capacity * MIN(needed, 100);
    }
    if (joules_of(live_watts(board)) > stored + got)
        memset(board->live, 0, sizeof board->live);
}

static void run_board(Sim *sim, Supply *supply, Board *board) {
    const Controller *was = controller_of(sim->entities, board->entity);
    Line *line = board->line ? &supply->lines.items[board->line - 1] : NULL;
    int64_t got = line ? take_part(&line->claims[CLAIM_LOAD], board->load) +
                             take_part(&line->claims[CLAIM_RECHARGE], board->recharge)
                       : 0;
    bool fed = was->endless || (line && line->alive && got >= board->load);
    if (!fed)
        shed(was, battery_of(sim->entities, board->entity), got, board);
    int64_t watts = live_watts(board);
    charge(sim, board->entity, was->endless ? 0 : got - joules_of(watts));
    int32_t load = (int32_t)MIN(watts, (int64_t)WATTS_LIMIT);
    if (was->fed == fed && was->load == load && was->equipment == board->live[CIRCUIT_EQUIPMENT] &&
        was->lighting == board->live[CIRCUIT_LIGHTING] && was->life == board->live[CIRCUIT_LIFE])
        return;
    if (was->lighting != board->live[CIRCUIT_LIGHTING])
        sim_sound_named(sim, was->lighting ? "power/down" : "power/up", board->position);
    Controller *controller = controller_edit(sim->entities, board->entity);
    controller->fed = fed;
    controller->load = load;
    controller->equipment = board->live[CIRCUIT_EQUIPMENT];
    controller->lighting = board->live[CIRCUIT_LIGHTING];
    controller->life = board->live[CIRCUIT_LIFE];
    machine_show(sim, board->entity);
}

static void run_storage(Sim *sim, Supply *supply, const Source *output, const Source *intake) {
    Claim claim = intake->line == output->line ? CLAIM_SURPLUS : CLAIM_STORAGE;
    int64_t joules = 0;
    if (output->line)
        joules -= take_part(&supply->lines.items[output->line - 1].stored, output->joules);
    if (intake->line)
        joules += take_part(&supply->lines.items[intake->line - 1].claims[claim], intake->joules);
    charge(sim, output->entity, joules);
}

// Returns whether it is running with no fuel left.
static bool run_generator(Sim *sim, Supply *supply, const Source *source) {
    int64_t joules =
        take_part(&line_of(supply, source->line, &(Line){0})->generated, source->joules);
    const Generator *was = generator_of(sim->entities, source->entity);
    if (was->output != joules * ROUNDS_PER_SECOND || (was->refuel && joules)) {
        Generator *generator = generator_edit(sim->entities, source->entity);
        generator->output = (int32_t)joules * ROUNDS_PER_SECOND;
        generator->fuel -= generator->refuel ? (uint64_t)joules : 0;
    }
    return was->on && was->refuel && !was->fuel;
}

static void tell(Sim *sim, EntityRef entity, bool fed) {
    Power *power = power_edit(sim->entities, entity);
    if (!power)
        return;
    power->told = fed ? TOLD_ON : TOLD_OFF;
    if (!machine_tell(sim, entity, fed ? "power_on" : "power_off")) {
        power->on = fed;
        machine_show(sim, entity);
    }
}

void supply_round(Sim *sim) {
    Supply *supply = survey(sim);
    make_claims(sim, supply);
    VEC_EACH (board, &supply->boards)
        run_board(sim, supply, board);
    for (size_t i = 0; i < supply->outputs.count; i++)
        run_storage(sim, supply, &supply->outputs.items[i], &supply->intakes.items[i]);
    // Machines are told last, since what they do may remove anything.
    EntityIds *spent = &sim->scratch;
    spent->count = 0;
    VEC_EACH (source, &supply->generators)
        if (run_generator(sim, supply, source))
            VEC_PUSH(spent, source->entity.id);
    VEC_EACH (id, spent)
        machine_tell(sim, sim_find(sim, *id), "spent");
    VEC_EACH (consumer, &supply->consumers) {
        bool fed = consumer->board
                       ? supply->boards.items[consumer->board - 1].live[consumer->circuit]
                       : consumer->fed;
        if (consumer->told != (fed ? TOLD_ON : TOLD_OFF))
            tell(sim, sim_find(sim, consumer->id), fed);
    }
}

void supply_begin(Sim *sim) {
    Supply *supply = survey(sim);
    VEC_EACH (board, &supply->boards) {
        int32_t seconds = controller_of(sim->entities, board->entity)->reserve;
        Battery *battery = seconds ? battery_edit(sim->entities, board->entity) : NULL;
        memset(board->live, true, sizeof board->live);
        int64_t round =
            CLAMP(joules_of(live_watts(board)), 1, (int64_t)WATTS_LIMIT / ROUNDS_PER_SECOND);
        if (battery)
            battery->charge = battery->capacity = (uint64_t)(round * ROUNDS_PER_SECOND * seconds);
    }
    for (Cursor each = entities_with(sim->entities, &power_fields); cursor_next(&each);) {
        CellValue area = grid_area_value(sim->grid, sim_cell(sim, each.entity));
        if (area && !supply->by_area.items[area]) {
            supply->by_area.items[area] = 1;
            sim_spawn_named(sim, "notes/own_supply",
                            place_of(sim->entities, each.entity)->position);
        }
    }
    supply_round(sim);
}
