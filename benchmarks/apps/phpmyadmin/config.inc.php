<?php
$data = getenv('DATA');

$cfg['blowfish_secret'] = str_pad('only for sample data', 32, '.');
$cfg['TempDir'] = "$data/cache";
$cfg['VersionCheck'] = false;
$cfg['SendErrorReports'] = 'never';

// The saved session must outlast the sample data.
$cfg['LoginCookieValidity'] = 10 * 365 * 24 * 3600;
$cfg['LoginCookieValidityDisableWarning'] = true;

$cfg['Servers'][1] = [
    'host' => 'localhost',
    'socket' => "$data/mariadb.sock",
    'AllowRoot' => false,
    'hide_db' => '^(information_schema|mysql|performance_schema|phpmyadmin|sys)$',
];
