//! sqlx's PostgreSQL driver, less the start-up parameter `extra_float_digits`, which PgBouncer
//! refuses. No column holds a float.
//!
//! `sqlx::Any` takes its options from a URL, and no URL turns that parameter off. So this is a
//! driver of its own that only connects differently. It can go once sqlx has such a URL.

use std::{borrow::Cow, str::FromStr, sync::Once, time::Duration};

use futures_util::{future::BoxFuture, stream::BoxStream};
use log::LevelFilter;
use sqlx::{
    ColumnIndex, ConnectOptions, Connection, Either, Encode, Error, PgConnection, Postgres, Result,
    SqlStr, Transaction, Type,
    any::{AnyArguments, AnyConnectOptions, AnyQueryResult, AnyRow, AnyStatement, AnyTypeInfo},
    error::BoxDynError,
    migrate::Migrate,
    postgres::{PgConnectOptions, PgQueryResult, PgTypeInfo},
};
use sqlx_core::{
    any::{AnyConnectionBackend, driver::AnyDriver},
    transaction::TransactionManager,
};
use url::Url;

/// In place of `sqlx::any::install_default_drivers`.
pub fn install() {
    static DRIVERS: [AnyDriver; 2] =
        [AnyDriver::without_migrate::<Plain>(), sqlx::sqlite::any::DRIVER];
    static ONCE: Once = Once::new();
    ONCE.call_once(|| sqlx::any::install_drivers(&DRIVERS).expect("nothing else installs any"));
}

#[derive(Debug)]
struct Plain(PgConnection);

#[derive(Clone, Debug)]
struct Options(PgConnectOptions);

impl TryFrom<&AnyConnectOptions> for Options {
    type Error = Error;

    fn try_from(options: &AnyConnectOptions) -> Result<Self> {
        Ok(Self(PgConnectOptions::try_from(options)?.extra_float_digits(None)))
    }
}

/// Methods that the real connection answers.
macro_rules! pass_on {
    ($(fn $name:ident(&mut self $(, $argument:ident: $kind:ty)*) -> $result:ty;)*) => {$(
        fn $name(&mut self $(, $argument: $kind)*) -> $result {
            AnyConnectionBackend::$name(&mut self.0 $(, $argument)*)
        }
    )*};
}

impl AnyConnectionBackend for Plain {
    pass_on! {
        fn ping(&mut self) -> BoxFuture<'_, Result<()>>;
        fn begin(&mut self, sql: Option<SqlStr>) -> BoxFuture<'_, Result<()>>;
        fn commit(&mut self) -> BoxFuture<'_, Result<()>>;
        fn rollback(&mut self) -> BoxFuture<'_, Result<()>>;
        fn start_rollback(&mut self) -> ();
        fn shrink_buffers(&mut self) -> ();
        fn flush(&mut self) -> BoxFuture<'_, Result<()>>;
        fn as_migrate(&mut self) -> Result<&mut (dyn Migrate + Send + 'static)>;
        fn fetch_many(&mut self, sql: SqlStr, persistent: bool, values: Option<AnyArguments>)
            -> BoxStream<'_, Result<Either<AnyQueryResult, AnyRow>>>;
        fn fetch_optional(&mut self, sql: SqlStr, persistent: bool, values: Option<AnyArguments>)
            -> BoxFuture<'_, Result<Option<AnyRow>>>;
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(Connection::close(self.0))
    }

    fn close_hard(self: Box<Self>) -> BoxFuture<'static, Result<()>> {
        Box::pin(Connection::close_hard(self.0))
    }

    fn get_transaction_depth(&self) -> usize {
        self.0.get_transaction_depth()
    }

    fn should_flush(&self) -> bool {
        Connection::should_flush(&self.0)
    }

    fn prepare_with<'c, 'q: 'c>(
        &'c mut self,
        sql: SqlStr,
        types: &[AnyTypeInfo],
    ) -> BoxFuture<'c, Result<AnyStatement>> {
        self.0.prepare_with(sql, types)
    }
}

// A driver must have all that follows. Of its methods, `Any` calls only `connect`.

#[derive(Clone, Debug, Default)]
struct Unused;

impl sqlx::Database for Plain {
    type Connection = Self;
    type TransactionManager = Unused;
    type Row = Unused;
    type QueryResult = PgQueryResult;
    type Column = Unused;
    type TypeInfo = PgTypeInfo;
    type Value = Unused;
    type ValueRef<'r> = Unused;
    type Arguments = Unused;
    type ArgumentBuffer = ();
    type Statement = Unused;
    const NAME: &str = Postgres::NAME;
    const URL_SCHEMES: &[&str] = Postgres::URL_SCHEMES;
}

macro_rules! unused {
    ($([$($signature:tt)*])*) => {$($($signature)* { unreachable!() })*};
}

impl FromStr for Options {
    type Err = Error;
    unused! { [fn from_str(_: &str) -> Result<Self>] }
}

impl ConnectOptions for Options {
    type Connection = Plain;

    async fn connect(&self) -> Result<Plain> {
        self.0.connect().await.map(Plain)
    }

    unused! {
        [fn from_url(_: &Url) -> Result<Self>]
        [fn log_statements(self, _: LevelFilter) -> Self]
        [fn log_slow_statements(self, _: LevelFilter, _: Duration) -> Self]
    }
}

impl Connection for Plain {
    type Database = Self;
    type Options = Options;
    unused! {
        [async fn close(self) -> Result<()>]
        [async fn close_hard(self) -> Result<()>]
        [async fn ping(&mut self) -> Result<()>]
        [async fn begin(&mut self) -> Result<Transaction<'_, Self>>]
        [fn shrink_buffers(&mut self)]
        [async fn flush(&mut self) -> Result<()>]
        [fn should_flush(&self) -> bool]
    }
}

impl TransactionManager for Unused {
    type Database = Plain;
    unused! {
        [async fn begin(_: &mut Plain, _: Option<SqlStr>) -> Result<()>]
        [async fn commit(_: &mut Plain) -> Result<()>]
        [async fn rollback(_: &mut Plain) -> Result<()>]
        [fn start_rollback(_: &mut Plain)]
        [fn get_transaction_depth(_: &Plain) -> usize]
    }
}

impl sqlx::Row for Unused {
    type Database = Plain;
    unused! {
        [fn columns(&self) -> &[Self]]
        [fn try_get_raw<I: ColumnIndex<Self>>(&self, _: I) -> Result<Self>]
    }
}

impl sqlx::Column for Unused {
    type Database = Plain;
    unused! {
        [fn ordinal(&self) -> usize]
        [fn name(&self) -> &str]
        [fn type_info(&self) -> &PgTypeInfo]
    }
}

impl sqlx::Value for Unused {
    type Database = Plain;
    unused! {
        [fn as_ref(&self) -> Self]
        [fn type_info(&self) -> Cow<'_, PgTypeInfo>]
        [fn is_null(&self) -> bool]
    }
}

impl sqlx::ValueRef<'_> for Unused {
    type Database = Plain;
    unused! {
        [fn to_owned(&self) -> Self]
        [fn type_info(&self) -> Cow<'_, PgTypeInfo>]
        [fn is_null(&self) -> bool]
    }
}

impl sqlx::Arguments for Unused {
    type Database = Plain;
    unused! {
        [fn reserve(&mut self, _: usize, _: usize)]
        [fn add<'t, T: Encode<'t, Plain> + Type<Plain>>(&mut self, _: T) -> Result<(), BoxDynError>]
        [fn len(&self) -> usize]
    }
}

impl sqlx::Statement for Unused {
    type Database = Plain;
    sqlx_core::impl_statement_query!(Self);
    unused! {
        [fn into_sql(self) -> SqlStr]
        [fn sql(&self) -> &SqlStr]
        [fn parameters(&self) -> Option<Either<&[PgTypeInfo], usize>>]
        [fn columns(&self) -> &[Self]]
    }
}
