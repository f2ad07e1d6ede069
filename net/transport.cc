#include "net/transport.h"

#include "net/endpoints.h"

namespace sortie::net {

Transport::Transport(Socket socket, TlsContext tls)
    : socket_(std::move(socket)), context_(std::move(tls)) {
  if (context_) tls_.emplace(socket_, *context_);
}

void Transport::HandshakeAsServer(const Done& done) {
  if (!tls_) return done({}, 0);
  tls_->async_handshake(boost::asio::ssl::stream_base::server,
                        [done](boost::system::error_code error) { done(error, 0); });
}

void Transport::HandshakeAsClient(const std::string& name, const Done& done) {
  if (!tls_) return done({}, 0);
  SSL* const ssl = tls_->native_handle();
  const auto address = NumericAddress(name);
  const bool is_named = address ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl),
                                                                address->to_string().c_str()) == 1
                                : SSL_set_tlsext_host_name(ssl, name.c_str()) == 1 &&
                                      SSL_set1_host(ssl, name.c_str()) == 1;
  if (!is_named) return done(boost::asio::error::invalid_argument, 0);
  tls_->async_handshake(boost::asio::ssl::stream_base::client,
                        [done](boost::system::error_code error) { done(error, 0); });
}

const char* Transport::CertificateFault() {
  const auto verdict = tls_ ? SSL_get_verify_result(tls_->native_handle()) : X509_V_OK;
  return verdict == X509_V_OK ? nullptr : X509_verify_cert_error_string(verdict);
}

void Transport::ReadSome(boost::asio::mutable_buffer buffer, Done done) {
  if (tls_) return tls_->async_read_some(buffer, std::move(done));
  socket_.async_read_some(buffer, std::move(done));
}

void Transport::WriteSome(const std::array<boost::asio::const_buffer, kMostGathered>& buffers,
                          Done done) {
  if (tls_) return tls_->async_write_some(buffers, std::move(done));
  socket_.async_write_some(buffers, std::move(done));
}

}  // namespace sortie::net
