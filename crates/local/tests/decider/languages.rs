//! Goals in German, Spanish and French, on screens in the same language.

use crate::stage::*;

/// A profile's form, with these labels for its name, city, country, date, two boxes and button.
fn profile(labels: [&'static str; 7]) -> impl Fn() -> Stage {
    move || {
        let [name, city, country, date, news, dark, save] = labels;
        let date = with(field(date), |el| el.hints.input = "date".into());
        let fields = [field(name), field(city), select(country, &["Chile", "Peru"]), date];
        Stage::new("Total: 40", fields.into_iter().chain([checkbox(news, true), checkbox(dark, false), submit(save)]))
    }
}

fn orders(delete: &'static str) -> impl Fn() -> Stage {
    move || Stage::new("", ["Ida Moen 71", "Raul Sanz 72"].map(|row| in_row(row, button(delete))))
}

#[test]
fn german() {
    expect(
        profile(["Name", "Stadt", "Land", "Datum", "Newsletter", "Dunkelmodus", "Speichern"]),
        &[
            ("Gib „Fenster“ in das Feld Name ein", "type Name=Fenster; done"),
            ("Gib Bremen in Stadt ein und klicke auf Speichern", "type Stadt=Bremen; click Speichern; done"),
            ("Ändere die Stadt auf Bremen", "type Stadt=Bremen; click Speichern; done"),
            ("Ändere die Stadt auf Bremen, aber speichere nicht", "type Stadt=Bremen; done"),
            ("Wähle Peru aus", "select Land=Peru; done"),
            ("Schalte den Newsletter aus", "click Newsletter; click Speichern; done"),
            ("Schalte den Newsletter ein", "done"),
            ("Aktiviere den Dunkelmodus", "click Dunkelmodus; click Speichern; done"),
            ("Setze das Datum auf übermorgen", "type Datum=1970-01-03; click Speichern; done"),
            ("Setze das Datum auf nächsten Montag", "type Datum=1970-01-05; click Speichern; done"),
            ("Wenn Total unter 50 ist, klicke auf Speichern", "click Speichern; done"),
            ("Klicke auf Drucken", "abstain"),
        ],
    );
    expect(orders("Löschen"), &[("Lösche die Bestellung von Raul Sanz", "click Löschen (Raul Sanz 72); done")]);
    expect(|| Stage::new("", ["Anmelden", "Abmelden"].map(link)), &[("Melde mich ab", "click Abmelden; done")]);
}

#[test]
fn spanish() {
    expect(
        profile(["Nombre", "Ciudad", "País", "Fecha", "Boletín", "Modo oscuro", "Guardar"]),
        &[
            ("Escribe «Ventana» en el campo Nombre", "type Nombre=Ventana; done"),
            ("Escribe Lima en Ciudad y pulsa Guardar", "type Ciudad=Lima; click Guardar; done"),
            ("Cambia la ciudad a Lima", "type Ciudad=Lima; click Guardar; done"),
            ("Cambia la ciudad a Lima, pero no guardes", "type Ciudad=Lima; done"),
            ("Selecciona Peru", "select País=Peru; done"),
            ("Desactiva el boletín", "click Boletín; click Guardar; done"),
            ("Activa el modo oscuro", "click Modo oscuro; click Guardar; done"),
            ("Cambia la fecha a pasado mañana", "type Fecha=1970-01-03; click Guardar; done"),
            ("Cambia la fecha al próximo lunes", "type Fecha=1970-01-05; click Guardar; done"),
            ("Si el total es más de 50, pulsa Guardar", "done"),
            ("Pulsa Imprimir", "abstain"),
        ],
    );
    expect(orders("Eliminar"), &[("Elimina el pedido de Raul Sanz", "click Eliminar (Raul Sanz 72); done")]);
}

#[test]
fn french() {
    expect(
        profile(["Nom", "Ville", "Pays", "Date", "Infolettre", "Mode sombre", "Enregistrer"]),
        &[
            ("Saisis « Fenêtre » dans le champ Nom", "type Nom=Fenêtre; done"),
            ("Tape Lyon dans Ville puis clique sur Enregistrer", "type Ville=Lyon; click Enregistrer; done"),
            ("Change la ville en Lyon", "type Ville=Lyon; click Enregistrer; done"),
            ("Change la ville en Lyon, mais n’enregistre pas", "type Ville=Lyon; done"),
            ("Choisis Peru", "select Pays=Peru; done"),
            ("Désactive l'infolettre", "click Infolettre; click Enregistrer; done"),
            ("Coche Mode sombre", "click Mode sombre; done"),
            ("Mets la date à aujourd'hui", "type Date=1970-01-01; click Enregistrer; done"),
            ("Mets la date à lundi prochain", "type Date=1970-01-05; click Enregistrer; done"),
            ("Si le total est inférieur à 50, clique sur Enregistrer", "click Enregistrer; done"),
            ("Clique sur Imprimer", "abstain"),
        ],
    );
    expect(orders("Supprimer"), &[("Supprime la commande de Raul Sanz", "click Supprimer (Raul Sanz 72); done")]);
}
