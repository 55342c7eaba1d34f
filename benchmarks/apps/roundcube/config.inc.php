<?php
$config = [
    'db_dsnw' => 'sqlite:///' . getenv('DB'),
    'imap_host' => '127.0.0.1:' . (getenv('PORT') + 1),
    'des_key' => 'a-sample-key-of-24-chars',
    'plugins' => ['keep_mail'],
    'session_lifetime' => 10 * 365 * 24 * 60,
    'mail_pagesize' => 20,
    'message_sort_col' => 'date',
    'enable_spellcheck' => false,
    'collected_recipients' => '',
    'collected_senders' => '',
    'log_dir' => getenv('DATA') . '/temp',
    'temp_dir' => getenv('DATA') . '/temp',
];
