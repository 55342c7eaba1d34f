<?php
// Adminer for one user and one SQLite file. It reaches no database server and does not check for a new version.
ini_set('open_basedir', getenv('DATA') . PATH_SEPARATOR . sys_get_temp_dir());
if (isset($_POST['auth'])) $_POST['auth']['driver'] = 'sqlite';

function adminer_object() {
    return new class extends Adminer {
        function credentials() { return ['', '', '']; }
        function databases($flush = true) { return ['shop.db']; }
        function login($user, $password) { return $user === 'maya' && $password === getenv('PASSWORD'); }
        function loginFormField($name, $heading, $value) {
            if ($name === 'driver') return $heading . '<select name="auth[driver]"><option value="sqlite">SQLite 3</select>';
            return $name === 'server' ? '' : $heading . $value;
        }
        function head() {
            echo script('verifyVersion = function () {};');
            return true;
        }
    };
}

require __DIR__ . '/adminer.php';
