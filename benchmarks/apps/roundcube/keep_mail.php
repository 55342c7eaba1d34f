<?php
// Reports each message as sent without sending it, so that it only lands in the Sent folder.
class keep_mail extends rcube_plugin {
    function init() {
        $this->add_hook('message_before_send', fn($message) => ['abort' => true, 'result' => true] + $message);
    }
}
