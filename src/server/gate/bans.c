#include "server/gate/bans.h"

#include "base/os.h"
#include "server/gate/durations.h"
#include "server/gate/gate.h"

#include <time.h>

typedef struct {
    Service service;
    char *path; // or NULL
    uint64_t stamp;
    Sanctions sanctions;
    bool ever_read, damaged;
    Error damage;
    uint64_t review_at; // when the first mute of a player who is here ends, or 0
} Bans;

uint64_t bans_now(void) {
    return (uint64_t)time(NULL);
}

static bool outlasts(const Sanction *a, const Sanction *b) {
    return !b || (b->terms.until && (!a->terms.until || a->terms.until > b->terms.until));
}

// The longest that holds. An address never counts against staff.
static const Sanction *find(const Bans *bans, const Peer *peer, SanctionKind kind) {
    bool is_staff = gate_authority(bans->service.server, peer->key.digits) != AUTHORITY_PLAYER;
    uint64_t now = bans_now();
    const Sanction *found = NULL;
    VEC_EACH (each, &bans->sanctions)
        if (each->terms.kind == kind && sanction_holds(each, now) &&
            (strcmp(each->key.digits, peer->key.digits) == 0 ||
             (!is_staff && ip_contains(each->range, peer->household))) &&
            outlasts(each, found))
            found = each;
    return found;
}

static Error explain(const char *start, const Sanction *sanction) {
    const SanctionTerms *terms = &sanction->terms;
    uint64_t now = bans_now();
    Error words;
    error_write(&words, "%s for %s%s%s", start,
                terms->until ? duration_text(MAX(terms->until, now + 1) - now).bytes : "good",
                *terms->reason.bytes ? ": " : "", terms->reason.bytes);
    return words;
}

static bool check_unbanned(const Bans *bans, const Peer *peer, Error *error) {
    const Sanction *ban = find(bans, peer, SANCTION_BAN);
    if (ban)
        *error = explain(strcmp(ban->key.digits, peer->key.digits) == 0
                             ? "you are banned from this server"
                             : "your address is banned from this server",
                         ban);
    return !ban;
}

static void review_mute(Bans *bans, Peer *peer) {
    const Sanction *mute = find(bans, peer, SANCTION_MUTE);
    if (peer->muted != (mute != NULL))
        peer_notice(peer, mute ? explain("You are muted", mute).message : "You may speak again.");
    peer->muted = mute != NULL;
    if (mute && mute->terms.until && (!bans->review_at || mute->terms.until < bans->review_at))
        bans->review_at = mute->terms.until;
}

static void review(Bans *bans) {
    bans->review_at = 0;
    VEC_EACH (each, server_peers(bans->service.server)) {
        Peer *peer = *each;
        Error error;
        if (!peer->greeted || peer->dropped || peer->local)
            continue;
        if (!check_unbanned(bans, peer, &error))
            server_drop(bans->service.server, peer, error.message);
        else if (peer->entity)
            review_mute(bans, peer);
    }
}

static void adopt(Bans *bans, Sanctions sanctions) {
    VEC_FREE(&bans->sanctions);
    bans->sanctions = sanctions;
    review(bans);
}

static void read_file(Bans *bans) {
    Sanctions sanctions = {0};
    bans->stamp = os_path_stamp(bans->path);
    bans->damaged = !sanctions_read(bans->path, &sanctions, &bans->damage);
    bans->ever_read |= !bans->damaged;
    if (!bans->damaged) {
        adopt(bans, sanctions);
        return;
    }
    VEC_FREE(&sanctions);
    log_line("%s; %s until it is mended", bans->damage.message,
             bans->ever_read ? "the bans stay as they were" : "only staff can join");
}

static void start(Service *service) {
    Bans *bans = (Bans *)service;
    const ServerSetup *setup = server_setup(service->server);
    if (!setup->home || !setup->listener)
        return;
    bans->path = string_format("%s.bans", setup->home);
    read_file(bans);
}

static void stop(Service *service) {
    Bans *bans = (Bans *)service;
    VEC_FREE(&bans->sanctions);
    free(bans->path);
}

static void tick(Service *service, uint32_t ticks) {
    Bans *bans = (Bans *)service;
    if (ticks % TICKS_PER_SECOND)
        return;
    if (bans->path && os_path_stamp(bans->path) != bans->stamp)
        read_file(bans);
    if (bans->review_at && bans_now() >= bans->review_at)
        review(bans);
}

// Someone who is staff no longer may be at a banned address.
static void reconfigured(Service *service, const SectionValues *before) {
    (void)before;
    review((Bans *)service);
}

static Verdict hear_stranger(Service *service, Peer *peer, const Message *message, Error *error) {
    const Bans *bans = (const Bans *)service;
    if (peer->local || message->kind != MESSAGE_HELLO)
        return VERDICT_PASSED;
    if (bans->damaged && !bans->ever_read && !peer->authority) {
        error_write(error, "the server is closed until its host mends its list of bans");
        return VERDICT_REFUSED;
    }
    return check_unbanned(bans, peer, error) ? VERDICT_PASSED : VERDICT_REFUSED;
}

static void joined(Service *service, Peer *peer) {
    review_mute((Bans *)service, peer);
}

static bool healthy(const Service *service, Error *error) {
    const Bans *bans = (const Bans *)service;
    return !bans->damaged || error_set(error, "the list of bans cannot be read");
}

const Sanctions *bans_all(const Server *server) {
    return &((const Bans *)service_of(server, &bans_service))->sanctions;
}

bool bans_replace(Server *server, Sanctions sanctions, Error *error) {
    Bans *bans = (Bans *)service_of(server, &bans_service);
    bool ok = false;
    if (bans->path && os_path_stamp(bans->path) != bans->stamp)
        error_write(error, "%s has just been edited: try again", bans->path);
    else if (bans->damaged)
        error_write(error, "%.4000s; mend that first", bans->damage.message);
    else if (sanctions.count > SANCTION_LIMIT)
        error_write(error, "there may be at most %d bans and mutes", SANCTION_LIMIT);
    else
        ok = !bans->path || sanctions_write(bans->path, &sanctions, error);
    if (!ok) {
        VEC_FREE(&sanctions);
        return false;
    }
    bans->stamp = bans->path ? os_path_stamp(bans->path) : 0;
    adopt(bans, sanctions);
    return true;
}

const ServiceType bans_service = {.name = "bans",
                                  .size = sizeof(Bans),
                                  .verbs = ban_verbs,
                                  .start = start,
                                  .reconfigured = reconfigured,
                                  .stop = stop,
                                  .tick = tick,
                                  .hear_stranger = hear_stranger,
                                  .joined = joined,
                                  .healthy = healthy};
