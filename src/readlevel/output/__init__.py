"""Writers of tables, spreadsheets and pages."""
