#include "net/identity.h"

#include "base/os.h"
#include "base/text.h"

#include <openssl/pem.h>
#include <openssl/ssl.h>

static EVP_PKEY *make_key(const char *path, Error *error) {
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "ED25519");
    BIO *pem = BIO_new(BIO_s_mem());
    bool ok = (key && PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL)) ||
              error_set(error, "%s: no key could be made", path);
    char *bytes = NULL;
    size_t size = (size_t)BIO_get_mem_data(pem, &bytes);
    if (!ok || !os_write_file(path, (Slice){bytes, size}, FILE_PRIVATE, error)) {
        EVP_PKEY_free(key);
        key = NULL;
    }
    BIO_free(pem);
    return key;
}

static EVP_PKEY *read_key(const char *path, Error *error) {
    Buffer bytes = {0};
    EVP_PKEY *key = NULL;
    if (os_read_file(path, &bytes, error)) {
        BIO *pem = BIO_new_mem_buf(bytes.items, (int)bytes.count);
        key = PEM_read_bio_PrivateKey(pem, NULL, NULL, "");
        BIO_free(pem);
        if (!key)
            error_write(error, "%s: not a key; restore it, or move it away to get a new one", path);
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

static SSL_CTX *load_from(const char *path, Error *error) {
    EVP_PKEY *key =
        os_path_kind(path) == PATH_MISSING ? make_key(path, error) : read_key(path, error);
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
    SSL_CTX *identity = chosen ? load_from(chosen, error) : NULL;
    free(chosen);
    return identity;
}

void identity_free(SSL_CTX *identity) {
    SSL_CTX_free(identity);
}

Fingerprint identity_of_peer(const SSL *connection) {
    unsigned char digest[SHA256_DIGEST_LENGTH] = {0};
    const X509 *certificate = SSL_get0_peer_certificate(connection);
    if (!certificate || !X509_pubkey_digest(certificate, EVP_sha256(), digest, NULL))
        abort(); // no handshake succeeds without one
    Fingerprint fingerprint;
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(&fingerprint.digits[2 * i], 3, "%02x", digest[i]);
    return fingerprint;
}

static Slice pinned_key(Slice pins, const char *server) {
    pins = text_without_byte_order_mark(pins);
    while (pins.size)
        if (text_is(text_take_word(&pins), server))
            return text_take_word(&pins);
    return (Slice){0};
}

bool identity_check_pin(const char *path, const char *server, Fingerprint key, Error *error) {
    Buffer pins = {0};
    bool ok = os_path_kind(path) == PATH_MISSING || os_read_file(path, &pins, error);
    Slice pinned = ok ? pinned_key(buffer_slice(&pins), server) : (Slice){0};
    if (pinned.size) {
        ok = text_is(pinned, key.digits) ||
             error_set(error,
                       "%s has a different key than last time, so it may be an impostor. If its "
                       "host says the key has changed, remove its line from %s",
                       server, path);
    } else if (ok) {
        bool mid_line = pins.count && pins.items[pins.count - 1] != '\n';
        buffer_print(&pins, "%s%s %s\n", mid_line ? "\n" : "", server, key.digits);
        ok = os_write_file(path, buffer_slice(&pins), FILE_PRIVATE, error);
    }
    VEC_FREE(&pins);
    return ok;
}
