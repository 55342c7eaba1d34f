//! The DevTools driver, generic over its transport.
