<?php
$CONF['database_type'] = 'sqlite';
$CONF['database_name'] = getenv('DB');
$CONF['emailcheck_resolve_domain'] = 'NO';
$CONF['sendmail'] = 'NO';
$CONF['fetchmail'] = 'NO';
$CONF['forgotten_user_password_reset'] = false;
$CONF['show_footer_text'] = 'NO';
$CONF['default_aliases'] = [];
$CONF['quota'] = 'YES';
$CONF['maxquota'] = '1000';
$CONF['domain_quota'] = 'NO';
