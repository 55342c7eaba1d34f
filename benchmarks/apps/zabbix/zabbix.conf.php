<?php
$DB['TYPE'] = 'MYSQL';
$DB['SERVER'] = 'localhost'; // the socket that setup.sh names
$DB['DATABASE'] = 'zabbix';
$DB['USER'] = 'maya';
$DB['PASSWORD'] = getenv('PASSWORD');
$DB['DOUBLE_IEEE754'] = true;
