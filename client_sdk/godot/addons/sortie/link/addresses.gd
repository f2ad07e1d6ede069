@tool
extends RefCounted
## Reads and checks a world's address.


static func split(address: String) -> PackedStringArray:
	var urls := PackedStringArray()
	for url in address.split(",", false):
		urls.append(url.strip_edges())
	return urls


## What is wrong with it, or nothing. The address is not repeated, in case it holds a secret.
static func fault(address: String, token: String, link_is_encrypted: bool) -> String:
	if "\n" in token or "\r" in token:
		return "the token has a line break in it; strip that off"
	for url in split(address):
		if not (url.begins_with("ws://") or url.begins_with("wss://")):
			return "the address must be ws://HOST:PORT or wss://HOST:PORT, as in --ws-listen"
		if "@" in url or "?" in url:
			return "the address may have no user or query; set the world's token instead"
		var is_safe := url.begins_with("wss://") or link_is_encrypted or _is_loopback(url)
		if not token.is_empty() and not is_safe:
			return "the token would cross a network in clear; use wss://, or set link_is_encrypted"
	return ""


static func _is_loopback(url: String) -> bool:
	var authority := url.get_slice("/", 2).to_lower()
	var host := authority.get_slice(":", 0)
	if host.is_valid_ip_address():
		return host.begins_with("127.")
	return host == "localhost" or authority == "[::1]" or authority.begins_with("[::1]:")
