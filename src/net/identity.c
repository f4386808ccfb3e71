#include "net/identity.h"

#include "base/os.h"
#include "base/text.h"

#include <openssl/pem.h>
#include <openssl/ssl.h>

static bool write_key(const EVP_PKEY *key, const char *path, Error *error) {
    BIO *pem = BIO_new(BIO_s_mem());
    bool ok = (key && PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL)) ||
              error_set(error, "%s: no key could be made", path);
    char *bytes = NULL;
    size_t size = (size_t)BIO_get_mem_data(pem, &bytes);
    ok = ok && os_write_file(path, (Slice){bytes, size}, FILE_PRIVATE, error);
    BIO_free(pem);
    return ok;
}

static EVP_PKEY *make_key(const char *path, Error *error) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    if (write_key(key, path, error))
        return key;
    EVP_PKEY_free(key);
    return NULL;
}

// `advice` follows the error if the file holds something else.
static EVP_PKEY *read_key(const char *path, const char *advice, Error *error) {
    Buffer bytes = {0};
    EVP_PKEY *key = NULL;
    if (os_read_file(path, &bytes, error)) {
        BIO *pem = BIO_new_mem_buf(bytes.items, (int)bytes.count);
        key = PEM_read_bio_PrivateKey(pem, NULL, NULL, "");
        BIO_free(pem);
        if (!key)
            error_write(error, "%s: not a key; %s", path, advice);
    }
    VEC_FREE(&bytes);
    return key;
}

// TLS carries a key only inside a certificate, so the key signs one for itself.
static X509 *wrap_key(EVP_PKEY *key) {
    X509 *certificate = X509_new();
    X509_NAME *name = X509_get_subject_name(certificate);
    X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const unsigned char *)"perigee", -1, -1,
                               0);
    X509_set_issuer_name(certificate, name);
    ASN1_TIME_set_string(X509_getm_notBefore(certificate), "20000101000000Z");
    ASN1_TIME_set_string(X509_getm_notAfter(certificate), "99991231235959Z");
    X509_set_pubkey(certificate, key);
    X509_sign(certificate, key, NULL);
    return certificate;
}

// No authority vouches for anyone. The handshake still proves that the peer holds its key.
static int accept_any_certificate(X509_STORE_CTX *store, void *unused) {
    (void)store, (void)unused;
    return 1;
}

// Takes over the key, which is from that path or is NULL.
static SSL_CTX *context_of(EVP_PKEY *key, const char *path, Error *error) {
    if (!key)
        return NULL;
    X509 *certificate = wrap_key(key);
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, NULL);
    SSL_CTX_set_cert_verify_callback(context, accept_any_certificate, NULL);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF); // frames carry their own sizes
    if (!SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) ||
        !SSL_CTX_use_certificate(context, certificate) || !SSL_CTX_use_PrivateKey(context, key)) {
        error_write(error, "%s: not an Ed25519 key", path);
        SSL_CTX_free(context);
        context = NULL;
    }
    X509_free(certificate);
    EVP_PKEY_free(key);
    return context;
}

SSL_CTX *identity_load(const char *path, const char *usual, Error *error) {
    char *chosen = path ? string_copy(path) : os_data_path(usual, error);
    if (!chosen)
        return NULL;
    SSL_CTX *identity =
        context_of(os_path_kind(chosen) == PATH_MISSING
                       ? make_key(chosen, error)
                       : read_key(chosen, "restore it, or move it away to get a new one", error),
                   chosen, error);
    free(chosen);
    return identity;
}

void identity_free(SSL_CTX *identity) {
    SSL_CTX_free(identity);
}

static Fingerprint fingerprint_of(const X509 *certificate) {
    Digest digest;
    if (!certificate || !X509_pubkey_digest(certificate, EVP_sha256(), digest.bytes, NULL))
        abort(); // there is no identity, and no handshake succeeds, without one
    return digest_spelled(digest);
}

Fingerprint identity_fingerprint(const SSL_CTX *identity) {
    return fingerprint_of(SSL_CTX_get0_certificate(identity));
}

Fingerprint identity_of_peer(const SSL *connection) {
    return fingerprint_of(SSL_get0_peer_certificate(connection));
}

bool identity_export(const SSL_CTX *identity, const char *to, Error *error) {
    if (os_path_kind(to) != PATH_MISSING)
        return error_set(error, "%s is there already; name a new file", to);
    return write_key(SSL_CTX_get0_privatekey(identity), to, error);
}

// Its very bytes, since even a damaged key may be the only copy.
static bool keep_old_key(const char *path, char **kept, Error *error) {
    for (int number = 1; !*kept || os_path_kind(*kept) != PATH_MISSING; number++) {
        free(*kept);
        *kept = string_format("%s.old-%d", path, number);
    }
    Buffer bytes = {0};
    bool ok = os_read_file(path, &bytes, error) &&
              os_write_file(*kept, buffer_slice(&bytes), FILE_PRIVATE, error);
    VEC_FREE(&bytes);
    return ok;
}

bool identity_import(const char *from, const char *path, char **kept, Error *error) {
    *kept = NULL;
    SSL_CTX *identity =
        context_of(read_key(from, "name a file that was exported", error), from, error);
    if (!identity)
        return false;
    EVP_PKEY *key = SSL_CTX_get0_privatekey(identity), *old = read_key(path, "", error);
    bool ok = (old && EVP_PKEY_eq(old, key) == 1) ||
              ((os_path_kind(path) == PATH_MISSING || keep_old_key(path, kept, error)) &&
               write_key(key, path, error));
    EVP_PKEY_free(old);
    identity_free(identity);
    return ok;
}

static bool read_pins(const char *path, Buffer *pins, Error *error) {
    buffer_print(pins, "%s", "");
    return os_path_kind(path) == PATH_MISSING || os_read_file(path, pins, error);
}

static Slice pinned_key(const Buffer *file, const char *server) {
    for (Slice pins = text_without_byte_order_mark(buffer_slice(file)); pins.size;)
        if (text_is(text_take_word(&pins), server))
            return text_take_word(&pins);
    return (Slice){0};
}

Fingerprint identity_pinned(const char *path, const char *server) {
    Buffer pins = {0};
    Fingerprint key = {""};
    if (read_pins(path, &pins, &(Error){""}))
        snprintf(key.digits, sizeof key.digits, "%.*s", SLICE_PRINT(pinned_key(&pins, server)));
    VEC_FREE(&pins);
    return key;
}

// Leaves out the server's line, wherever it is, and keeps all the others as they are.
static void copy_other_pins(const Buffer *pins, const char *server, Buffer *out) {
    for (Slice rest = text_without_byte_order_mark(buffer_slice(pins)); rest.size;) {
        Slice line = text_take_line(&rest), words = line;
        if (!text_is(text_take_word(&words), server))
            buffer_print(out, "%.*s\n", SLICE_PRINT(line));
    }
}

bool identity_pin(const char *path, const char *server, Fingerprint key, Error *error) {
    Buffer pins = {0}, written = {0};
    bool ok = read_pins(path, &pins, error);
    copy_other_pins(&pins, server, &written);
    buffer_print(&written, "%s %s\n", server, key.digits);
    ok = ok && os_write_file(path, buffer_slice(&written), FILE_PRIVATE, error);
    VEC_FREE(&pins);
    VEC_FREE(&written);
    return ok;
}

bool identity_check_pin(const char *path, const char *server, Fingerprint key, Error *error) {
    Fingerprint pinned = identity_pinned(path, server);
    if (!pinned.digits[0])
        return identity_pin(path, server, key, error);
    return text_is(slice_of(pinned.digits), key.digits) ||
           error_set(
               error,
               "%s has a different key than last time, so it may be an impostor. Ask its host "
               "whether its key is now %s. If it is, run: perigee key trust %s FINGERPRINT",
               server, key.digits, server);
}
